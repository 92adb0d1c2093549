// Package store keeps named drafts in key-value storage, one entry to a draft,
// so that neither another tab nor a damaged entry can take the rest with it.
package store

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"backoffplanner/internal/draft"
)

// Storage is the part of the browser's local storage that the store needs.
type Storage interface {
	Keys() ([]string, error)
	Get(key string) (value string, found bool, err error)
	Set(key, value string) error
	Remove(key string) error
}

const keyPrefix = "backoff-planner:draft:"

// ErrConflict says that saving would replace a draft that the caller has not seen.
var ErrConflict = errors.New("a different draft has that name")

// Store is the saved drafts.
type Store struct{ Storage Storage }

// Entry is a saved draft: its name and its JSON, which may be damaged.
type Entry struct{ Name, JSON string }

// List returns the entries by name.
func (s Store) List() ([]Entry, error) {
	keys, err := s.Storage.Keys()
	var entries []Entry
	for _, key := range keys {
		if name, ours := strings.CutPrefix(key, keyPrefix); ours {
			if value, found, _ := s.Storage.Get(key); found {
				entries = append(entries, Entry{name, value})
			}
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return entries, err
}

// Find returns the entry of that name; its JSON is empty if there is none.
func (s Store) Find(name string) (Entry, error) {
	value, _, err := s.Storage.Get(keyPrefix + name)
	return Entry{name, value}, err
}

// Save stores an entry. It replaces a different one of that name only if that
// one is seen, the entry that the caller last opened or saved.
func (s Store) Save(entry, seen Entry) error {
	if len(entry.JSON) > draft.MaxSize {
		return draft.ErrTooLarge
	}
	stored, err := s.Find(entry.Name)
	switch {
	case err != nil:
		return err
	case stored.JSON != "" && stored != seen && stored != entry:
		return ErrConflict
	}
	return s.Storage.Set(keyPrefix+entry.Name, entry.JSON)
}

// Delete removes a draft and returns what it was, for Restore.
func (s Store) Delete(name string) (Entry, error) {
	stored, err := s.Find(name)
	if err != nil {
		return stored, err
	}
	return stored, s.Storage.Remove(keyPrefix + name)
}

// Restore puts an entry back, under a new name if its own has been taken since.
func (s Store) Restore(entry Entry) error {
	entry.Name = s.FreeName(entry.Name)
	return s.Storage.Set(keyPrefix+entry.Name, entry.JSON)
}

// FreeName is name, with a number after it if it is taken.
func (s Store) FreeName(name string) string {
	for n, free := 2, name; ; n++ {
		if _, taken, _ := s.Storage.Get(keyPrefix + free); !taken {
			return free
		}
		free = name + " " + strconv.Itoa(n)
	}
}
