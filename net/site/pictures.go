package site

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // for DecodeConfig
	_ "image/png"  // for DecodeConfig

	"golang.org/x/net/html/charset"
)

// minIconPixels is the least that browsers install an app with.
const minIconPixels = 192

// Picture is a logo or an icon.
type Picture struct {
	Content   []byte
	MediaType string
	// Sizes is as a web app's manifest has it.
	Sizes string
}

func (s *Site) readPicture(f *folder, name string) error {
	content, err := f.read(name)
	if err != nil {
		return err
	}
	stem, _ := splitEnding(name)
	slot := &s.Logo
	if stem == "icon" {
		slot = &s.Icon
	}
	picture := &Picture{Content: content, MediaType: "image/svg+xml", Sizes: "any"}
	switch size, format, err := image.DecodeConfig(bytes.NewReader(content)); {
	case *slot != nil:
		return fmt.Errorf("the folder has another %s; keep one", stem)
	case stem == "icon" && (format != "png" || size.Width != size.Height || size.Width < minIconPixels):
		return fmt.Errorf("the icon must be a square PNG of at least %d pixels a side", minIconPixels)
	case err == nil:
		picture.MediaType, picture.Sizes = "image/"+format, fmt.Sprintf("%dx%d", size.Width, size.Height)
	case !isSVG(content):
		return errors.New(`the logo must be a PNG, a JPEG, or an SVG with xmlns="http://www.w3.org/2000/svg"`)
	}
	*slot = picture
	return nil
}

// isSVG wants the namespace, without which a browser draws nothing.
func isSVG(content []byte) bool {
	var root struct {
		XMLName xml.Name `xml:"http://www.w3.org/2000/svg svg"`
	}
	decoder := xml.NewDecoder(bytes.NewReader(content))
	decoder.Strict, decoder.CharsetReader = false, charset.NewReaderLabel // drawing programs declare entities and encodings
	return decoder.Decode(&root) == nil
}
