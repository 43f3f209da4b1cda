package vm

import (
	"slices"
	"unsafe"
)

// Wrote says whether a string comes straight from the rules' own files: it is one of
// their literals, or a piece of a data file. An equal string that was made in any other
// way is not, so nothing that a player sends can pass for one.
func (s *Sandbox) Wrote(text string) bool {
	index := slices.IndexFunc(s.chunks, func(f *file) bool {
		literal, found := f.Literals[text]
		return found && unsafe.StringData(literal) == unsafe.StringData(text)
	})
	if index > 0 { // the next string is likely to be from the same file
		f := s.chunks[index]
		copy(s.chunks[1:], s.chunks[:index])
		s.chunks[0] = f
	}
	return index >= 0 || s.inData(text)
}

// AddData tells Wrote of a data file. Rooms should share its text, which its pieces keep alive.
func (s *Sandbox) AddData(text string) {
	if text != "" && !s.inData(text) {
		s.data = append(s.data, text)
	}
}

func (s *Sandbox) inData(piece string) bool {
	address := func(text string) uintptr { return uintptr(unsafe.Pointer(unsafe.StringData(text))) }
	return slices.ContainsFunc(s.data, func(text string) bool { return address(piece)-address(text) < uintptr(len(text)) })
}
