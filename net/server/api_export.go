package server

import (
	"io"
	"net/http"
	"time"
)

// downloadStall is how long the reader of a download may take over one piece of it.
const downloadStall = time.Minute

// download is a handler's result that is written as it is made.
type download struct {
	filename string
	write    func(io.Writer) error
}

func (s *Server) exportMe(r *request) (any, error) {
	if err := s.limits.exports.take(r.caller.ID); err != nil {
		return nil, err
	}
	return download{"moonhall-data.json", func(w io.Writer) error { return s.front.WritePersonal(w, r.caller.ID) }}, nil
}

// send returns an error only while a refusal can still be sent.
func (d download) send(s *Server, w http.ResponseWriter) error {
	w.Header().Set("Content-Disposition", `attachment; filename="`+d.filename+`"`)
	out := &downloadWriter{to: w}
	err := d.write(out)
	switch {
	case err == nil:
		return nil
	case !out.begun:
		w.Header().Del("Content-Disposition")
		return err
	case !out.readerGone:
		s.log.Error("a download was cut short", "error", err)
	}
	panic(http.ErrAbortHandler) // so that a part is not taken for the whole
}

type downloadWriter struct {
	to                http.ResponseWriter
	begun, readerGone bool
}

func (d *downloadWriter) Write(piece []byte) (int, error) {
	_ = http.NewResponseController(d.to).SetWriteDeadline(time.Now().Add(downloadStall)) // a host's wrapper may not allow it
	written, err := d.to.Write(piece)
	d.begun, d.readerGone = true, err != nil
	return written, err
}
