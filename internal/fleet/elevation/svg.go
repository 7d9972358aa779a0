package elevation

import (
	"encoding/xml"
	"io"
)

// picture is the part of SVG that an elevation takes. It has no style sheet,
// script or link, so that any viewer shows it alike.
type picture struct {
	XMLName  xml.Name `xml:"http://www.w3.org/2000/svg svg"`
	Width    int      `xml:"width,attr"`
	Height   int      `xml:"height,attr"`
	ViewBox  string   `xml:"viewBox,attr"`
	Font     string   `xml:"font-family,attr"`
	FontSize int      `xml:"font-size,attr"`
	Fill     string   `xml:"fill,attr"`
	Title    string   `xml:"title"`
	Groups   []group  `xml:"g"`
}

// group draws its rectangles, then its texts, then its groups.
type group struct {
	Transform string  `xml:"transform,attr,omitempty"`
	Tooltip   string  `xml:"title,omitempty"`
	Rects     []rect  `xml:"rect"`
	Texts     []text  `xml:"text"`
	Groups    []group `xml:"g"`
}

type rect struct {
	X           int    `xml:"x,attr"`
	Y           int    `xml:"y,attr"`
	Width       int    `xml:"width,attr"`
	Height      int    `xml:"height,attr"`
	Radius      int    `xml:"rx,attr,omitempty"`
	Fill        string `xml:"fill,attr"`
	Stroke      string `xml:"stroke,attr,omitempty"`
	StrokeWidth int    `xml:"stroke-width,attr,omitempty"`
}

type text struct {
	X          int    `xml:"x,attr"`
	Y          int    `xml:"y,attr"`
	Anchor     string `xml:"text-anchor,attr,omitempty"`
	Size       int    `xml:"font-size,attr,omitempty"`
	Weight     string `xml:"font-weight,attr,omitempty"`
	Fill       string `xml:"fill,attr,omitempty"`
	Decoration string `xml:"text-decoration,attr,omitempty"`
	Text       string `xml:",chardata"`
}

func (p picture) write(w io.Writer) error {
	encoder := xml.NewEncoder(w)
	encoder.Indent("", " ")
	if err := encoder.Encode(p); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}
