package session

import (
	"bytes"
	"context"
	"encoding/gob"
	"encoding/json"
	"fmt"

	"docsluice/pkg/role"
)

// Value is a scratch value with its type.
type Value[T any] struct {
	name   role.Value
	encode func(any) ([]byte, error)
	decode func([]byte, any) error
}

// JSON declares a value that is kept as JSON.
func JSON[T any](name role.Value) Value[T] {
	return Value[T]{name: name, encode: json.Marshal, decode: json.Unmarshal}
}

// Bulk declares a value that can be large, and so is kept in a binary form.
func Bulk[T any](name role.Value) Value[T] {
	return Value[T]{
		name: name,
		encode: func(v any) ([]byte, error) {
			var b bytes.Buffer
			err := gob.NewEncoder(&b).Encode(v)
			return b.Bytes(), err
		},
		decode: func(data []byte, v any) error { return gob.NewDecoder(bytes.NewReader(data)).Decode(v) },
	}
}

// Get reads the value from s.
func (v Value[T]) Get(ctx context.Context, s Session) (T, error) {
	var value T
	data, err := s.store.Get(ctx, s.id, v.name)
	if err != nil {
		return value, explain(v.name, err)
	}
	if err := v.decode(data, &value); err != nil {
		return value, fmt.Errorf("decoding session value %q: %w", v.name, err)
	}
	return value, nil
}

// Set writes the value to s.
func (v Value[T]) Set(ctx context.Context, s Session, value T) error {
	data, err := v.encode(value)
	if err != nil {
		return fmt.Errorf("encoding session value %q: %w", v.name, err)
	}
	return explain(v.name, s.store.Set(ctx, s.id, v.name, data))
}
