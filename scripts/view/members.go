package view

// IsObject says that the members have keys.
func (t *Table) IsObject() bool { return t.object }

// At returns an item or a member, counting from 0. An item of a list has no key.
func (t *Table) At(index int) (key string, value Node) {
	if t.object {
		key = t.keys[index]
	}
	return key, t.values[index]
}

// Get returns an object's member, or nil.
func (t *Table) Get(key string) Node {
	for i, own := range t.keys {
		if own == key {
			return t.values[i]
		}
	}
	return nil
}
