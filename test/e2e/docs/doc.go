// Package docs runs the manual: its commands, its examples, and a new user's
// first day.
package docs
