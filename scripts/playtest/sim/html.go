package sim

import (
	_ "embed"
	"html/template"
	"io"
)

//go:embed report.html
var pageSource string

// plot is a Spread with what it takes to draw it.
type plot struct {
	Title, Summary string
	Columns        []column
	From, To       string
	Tallest        int
}

type column struct {
	From, To string
	Games    int
	Height   float64
}

func plotOf(title string, s Spread, format func(float64) string) plot {
	p := plot{Title: title, Summary: s.describe(format), Tallest: s.tallest()}
	for _, bin := range s.Histogram {
		p.Columns = append(p.Columns, column{format(float64(bin.From)), format(float64(bin.To)), bin.Games, float64(bin.Games) / float64(p.Tallest)})
	}
	p.From, p.To = p.Columns[0].From, p.Columns[len(p.Columns)-1].To
	return p
}

// WriteHTML writes the report as one page that needs no script and no other file.
func (r *Report) WriteHTML(w io.Writer) error {
	page, err := template.New("report").Funcs(template.FuncMap{
		"percent": percent, "thinking": thinking,
		"plots": func() []plot {
			return []plot{plotOf("Moves", r.Moves, moves), plotOf("Game time", r.Seconds, duration)}
		},
	}).Parse(pageSource)
	if err != nil {
		return err
	}
	return page.Execute(w, r)
}
