// Package cache keeps the answers of a slow, pure function on disk.
//
// An answer may hold user data, so it is encrypted with a key that is made from
// its question: only someone who could compute it anyway can read it.
package cache

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha512"
	"encoding/gob"
	"encoding/json"
	"os"
	"sync"

	"github.com/rogpeppe/go-internal/cache"
)

// Cache is a directory that programs may share. Whatever goes wrong with it only
// costs time. A nil Cache keeps nothing.
type Cache struct {
	open func() (*cache.Cache, error)
}

// In returns the cache in dir, which is made when it is first used. An answer
// that nobody has asked for in five days is dropped.
func In(dir string) *Cache {
	return &Cache{sync.OnceValues(func() (*cache.Cache, error) {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return nil, err
		}
		files, err := cache.Open(dir)
		if err == nil {
			_ = files.Trim()
		}
		return files, err
	})}
}

// Do returns the answer that is kept for a question, or else computes and keeps
// it. The question's JSON must hold all that the answer depends on.
func Do[Question, Answer any](c *Cache, question Question, compute func() (Answer, error)) (Answer, error) {
	if c == nil {
		return compute()
	}
	e, err := entryFor(c, question)
	if err != nil {
		return compute()
	}
	var kept Answer
	if data, err := e.read(); err == nil && gob.NewDecoder(bytes.NewReader(data)).Decode(&kept) == nil {
		return kept, nil
	}
	answer, err := compute()
	var data bytes.Buffer
	if err == nil && gob.NewEncoder(&data).Encode(answer) == nil {
		_ = e.write(data.Bytes())
	}
	return answer, err
}

// entry is the place of one answer.
type entry struct {
	files *cache.Cache
	id    cache.ActionID
	lock  cipher.AEAD
}

func entryFor[Question any](c *Cache, question Question) (*entry, error) {
	files, err := c.open()
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(question)
	if err != nil {
		return nil, err
	}
	// One half names the file, and tells nothing of the other, which is the key.
	sum := sha512.Sum512(text)
	block, err := aes.NewCipher(sum[cache.HashSize:])
	if err != nil {
		return nil, err
	}
	lock, err := cipher.NewGCMWithRandomNonce(block)
	return &entry{files, cache.ActionID(sum[:cache.HashSize]), lock}, err
}

func (e *entry) read() ([]byte, error) {
	sealed, _, err := e.files.GetBytes(e.id)
	if err != nil {
		return nil, err
	}
	return e.lock.Open(nil, nil, sealed, nil)
}

func (e *entry) write(data []byte) error {
	return e.files.PutBytes(e.id, e.lock.Seal(nil, nil, data, nil))
}
