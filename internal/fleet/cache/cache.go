// Package cache keeps the results of a slow, pure function on disk.
//
// A result may hold user data, so it is encrypted with a hash of its cache key:
// only someone who could compute it anyway can read it.
package cache

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha512"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/rogpeppe/go-internal/cache"
)

// Cache is a directory that programs may share. Whatever goes wrong with it only
// costs time. A nil Cache keeps nothing.
type Cache struct {
	dir  string
	open func() (*cache.Cache, error)
}

// In returns the cache in dir, which is made when it is first used. A result
// that has not been used for five days is dropped.
func In(dir string) *Cache {
	return &Cache{dir, sync.OnceValues(func() (*cache.Cache, error) {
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

// Sub returns the cache in a subdirectory, for another kind of result.
func (c *Cache) Sub(name string) *Cache {
	if c == nil {
		return nil
	}
	return In(filepath.Join(c.dir, name))
}

// Do returns the result that is kept for a key, or else computes and keeps
// it. The key's JSON must hold all that the result depends on, but for the
// program itself: no other build finds the result.
func Do[Key, Result any](c *Cache, key Key, compute func() (Result, error)) (Result, error) {
	if c == nil {
		return compute()
	}
	e, err := entryFor(c, key)
	if err != nil {
		return compute()
	}
	var kept Result
	if data, err := e.read(); err == nil && gob.NewDecoder(bytes.NewReader(data)).Decode(&kept) == nil {
		return kept, nil
	}
	result, err := compute()
	var data bytes.Buffer
	if err == nil && gob.NewEncoder(&data).Encode(result) == nil {
		_ = e.write(data.Bytes())
	}
	return result, err
}

// entry is the place of one result.
type entry struct {
	files *cache.Cache
	id    cache.ActionID
	aead  cipher.AEAD
}

func entryFor[Key any](c *Cache, key Key) (*entry, error) {
	files, err := c.open()
	if err != nil {
		return nil, err
	}
	program, err := programID()
	if err != nil {
		return nil, err
	}
	digest := sha512.New()
	fmt.Fprintf(digest, "%x %T ", program, key)
	if err := json.NewEncoder(digest).Encode(key); err != nil {
		return nil, err
	}
	// One half names the file, and tells nothing of the other, which encrypts it.
	sum := digest.Sum(nil)
	block, err := aes.NewCipher(sum[cache.HashSize:])
	if err != nil {
		return nil, err
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	return &entry{files, cache.ActionID(sum[:cache.HashSize]), aead}, err
}

func (e *entry) read() ([]byte, error) {
	sealed, _, err := e.files.GetBytes(e.id)
	if err != nil {
		return nil, err
	}
	return e.aead.Open(nil, nil, sealed, nil)
}

func (e *entry) write(data []byte) error {
	return e.files.PutBytes(e.id, e.aead.Seal(nil, nil, data, nil))
}
