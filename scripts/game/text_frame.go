package game

import (
	"bytes"
	"encoding/json"
)

// While JSON is being put together, the recipe of a text follows its string between
// two of these, which no JSON holds. Nothing leaves the package with them.
const recipeFence = 0

func appendMarkedText(b []byte, finished, recipe string) []byte {
	return append(append(append(appendString(b, finished), recipeFence), recipe...), recipeFence)
}

// withoutRecipes drops them, in place, from JSON that is not for a client to translate.
func withoutRecipes(b []byte) json.RawMessage {
	if bytes.IndexByte(b, recipeFence) < 0 {
		return b
	}
	kept := b[:0]
	for rest := b; len(rest) > 0; {
		var plain []byte
		plain, rest, _ = bytes.Cut(rest, []byte{recipeFence})
		_, rest, _ = bytes.Cut(rest, []byte{recipeFence})
		kept = append(kept, plain...)
	}
	return kept
}

func nodeJSON(n node) json.RawMessage { return withoutRecipes(appendNode(nil, n)) }

// sealFrame copies a frame, and moves its recipes into the member texts, each with the
// path to its string.
func sealFrame(frame []byte) []byte {
	if bytes.IndexByte(frame, recipeFence) < 0 {
		return append([]byte(nil), frame...)
	}
	type level struct {
		key   []byte // with its quotes; nil in a list
		index int
	}
	var (
		levels     [16]level
		path       = levels[:0]
		lastString []byte
		copied     int
		sealed     = make([]byte, 0, len(frame)+128)
		texts      = append(make([]byte, 0, 256), `,"texts":[`...)
	)
	for i := 0; i < len(frame); i++ {
		switch frame[i] {
		case '"':
			start := i
			for i++; frame[i] != '"'; i++ {
				if frame[i] == '\\' {
					i++
				}
			}
			lastString = frame[start : i+1]
		case '{', '[':
			path = append(path, level{})
		case '}', ']':
			path = path[:len(path)-1]
		case ':':
			path[len(path)-1].key = lastString
		case ',':
			path[len(path)-1].index++
		case recipeFence:
			recipe, _, _ := bytes.Cut(frame[i+1:], []byte{recipeFence})
			sealed = append(sealed, frame[copied:i]...)
			i += len(recipe) + 1
			copied, texts = i+1, append(appendComma(texts), `{"at":[`...)
			for _, step := range path {
				if texts = append(appendComma(texts), step.key...); step.key == nil {
					texts = appendInt(texts, step.index)
				}
			}
			if texts = append(texts, ']'); len(recipe) > 0 {
				texts = append(append(texts, ','), recipe...)
			}
			texts = append(texts, '}')
		}
	}
	return append(append(append(sealed, frame[copied:len(frame)-1]...), texts...), ']', '}')
}

// TextsAt is the member texts of a message that has the refusal's message under a key, or nil.
func (r *Refusal) TextsAt(key string) json.RawMessage {
	if r.Recipe == "" {
		return nil
	}
	return json.RawMessage(`[{"at":["` + key + `"],` + r.Recipe + `}]`)
}
