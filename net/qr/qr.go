// Package qr makes QR codes, for the terminal and for a display.
package qr

import "github.com/yeqown/go-qrcode/v2"

// QuietZone is how many light modules must lie round a code.
const QuietZone = 4

// Encode returns a code's rows, with "1" for a dark module and "0" for a light one.
func Encode(text string) ([]string, error) {
	code, err := qrcode.NewWith(text, qrcode.WithErrorCorrectionLevel(qrcode.ErrorCorrectionLow))
	if err != nil {
		return nil, err
	}
	var written rows
	err = code.Save(&written)
	return written, err
}

// rows is a qrcode.Writer.
type rows []string

func (r *rows) Write(code qrcode.Matrix) error {
	for _, modules := range code.Bitmap() {
		row := make([]byte, len(modules))
		for x, dark := range modules {
			row[x] = '0'
			if dark {
				row[x] = '1'
			}
		}
		*r = append(*r, string(row))
	}
	return nil
}

func (*rows) Close() error { return nil }
