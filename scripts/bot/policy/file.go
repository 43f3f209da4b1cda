package policy

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/vm"
)

// A file is a line with its format, a line of JSON, and every weight as a compressed whole number of steps.
const (
	formatLine   = "moonhall model 1\n"
	formatPrefix = "moonhall model "
	stepsPerUnit = 128
)

// Encode returns the file. It rounds the weights.
func (m *Model) Encode() []byte {
	origin, _ := json.Marshal(m.Origin) // plain data
	file := bytes.NewBufferString(formatLine + string(origin) + "\n")
	var weights []byte
	for i := range m.rows {
		for _, weight := range m.rows[i] {
			weights = binary.AppendVarint(weights, int64(math.Round(float64(weight)*stepsPerUnit)))
		}
	}
	packer := zlib.NewWriter(file)
	_, _ = packer.Write(weights) // a buffer takes all
	_ = packer.Close()
	return file.Bytes()
}

// Load is Decode for a game, which plays on without a model that it cannot read. The file may be nil.
func Load(file []byte) (*Model, []vm.Warning) {
	if file == nil {
		return nil, nil
	}
	m, err := Decode(file)
	if err != nil {
		return nil, []vm.Warning{Warn("it is left aside, as %v; run moonhall train again", err)}
	}
	return m, nil
}

// Warn words a warning about a game's model.
func Warn(format string, args ...any) vm.Warning {
	return vm.Warning{Position: vm.Position{File: bundle.ModelFile, Line: 1}, Message: fmt.Sprintf(format, args...)}
}

// Decode reads a file.
func Decode(file []byte) (*Model, error) {
	rest, known := bytes.CutPrefix(file, []byte(formatLine))
	switch {
	case known:
	case bytes.HasPrefix(file, []byte(formatLine[:len(formatLine)-1]+"\r")):
		return nil, errors.New("its line ends were changed, as if it were text")
	case bytes.HasPrefix(file, []byte(formatPrefix)):
		return nil, errors.New("another release of Moonhall wrote it")
	default:
		return nil, errors.New("it is no model, or cannot be read")
	}
	origin, packed, _ := bytes.Cut(rest, []byte("\n"))
	m := &Model{rows: make([]row, allRows)}
	err := json.Unmarshal(origin, &m.Origin)
	if err == nil {
		err = m.readWeights(packed)
	}
	if err != nil {
		return nil, fmt.Errorf("it is damaged (%w)", err)
	}
	return m, nil
}

func (m *Model) readWeights(packed []byte) error {
	unpacked, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return err
	}
	weights := bufio.NewReader(unpacked)
	for i := range m.rows {
		for j := range width {
			steps, err := binary.ReadVarint(weights)
			if err != nil {
				return err
			}
			m.rows[i][j] = float32(int16(steps)) / stepsPerUnit
		}
	}
	// The checksum is only compared at the end.
	if _, err := weights.ReadByte(); err != io.EOF {
		return cmp.Or(err, errors.New("it is too long"))
	}
	return nil
}
