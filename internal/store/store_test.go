package store_test

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"backoffplanner/internal/store"
)

type memory map[string]string

func (m memory) Keys() ([]string, error)              { return slices.Collect(maps.Keys(m)), nil }
func (m memory) Get(key string) (string, bool, error) { value, ok := m[key]; return value, ok, nil }
func (m memory) Set(key, value string) error          { m[key] = value; return nil }
func (m memory) Remove(key string) error              { delete(m, key); return nil }

func TestSaveReplacesOnlyWhatWasSeen(t *testing.T) {
	s := store.Store{Storage: memory{}}
	first, second, third := store.Entry{Name: "a", JSON: "1"}, store.Entry{Name: "a", JSON: "2"}, store.Entry{Name: "a", JSON: "3"}
	for i, step := range []struct {
		entry, seen store.Entry
		want        error
	}{{first, store.Entry{}, nil}, {first, store.Entry{}, nil}, {second, store.Entry{}, store.ErrConflict}, {second, first, nil}, {third, first, store.ErrConflict}} {
		if err := s.Save(step.entry, step.seen); !errors.Is(err, step.want) {
			t.Errorf("step %d: got %v, want %v", i, err, step.want)
		}
	}
}

func TestRestoreKeepsANewerDraftOfTheSameName(t *testing.T) {
	s := store.Store{Storage: memory{"another app": "x", "backoff-planner:draft:a": "old"}}
	deleted, err := s.Delete("a")
	if err = errors.Join(err, s.Save(store.Entry{Name: "a", JSON: "new"}, store.Entry{}), s.Restore(deleted)); err != nil {
		t.Fatal(err)
	}
	if got, _ := s.List(); !slices.Equal(got, []store.Entry{{Name: "a", JSON: "new"}, {Name: "a 2", JSON: "old"}}) {
		t.Errorf("got %v", got)
	}
}
