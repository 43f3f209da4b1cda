package web

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"embed"
	"errors"
	"net/http"
	"sync"
)

//go:embed sdk/*.js sdk/*.d.ts sdk/package.json
var sdkFiles embed.FS

// sdkPackage is the SDK as npm installs it: one folder in a compressed archive.
var sdkPackage = sync.OnceValues(func() ([]byte, error) {
	var packed bytes.Buffer
	compressed := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressed)
	err := errors.Join(archive.AddFS(sdkFiles), archive.Close(), compressed.Close())
	return packed.Bytes(), err
})

func serveSDKPackage(w http.ResponseWriter, r *http.Request) {
	content, err := sdkPackage()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/gzip")
	serveBytes(w, r, "moonhall.tgz", content)
}
