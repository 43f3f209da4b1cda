package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/moonhall/moonhall/net/tomlfile"
	"github.com/moonhall/moonhall/scripts/spelling"
)

// keepDefaults makes the numbers that the commands were built with into their
// flags' defaults, so that each default stands once, beside the code it is for.
func keepDefaults(parser *kong.Kong) error {
	return kong.Visit(parser.Model, func(node kong.Visitable, next kong.Next) error {
		if flag, ok := node.(*kong.Flag); ok && !flag.HasDefault && !flag.Target.IsZero() && flag.Target.Kind() != reflect.Slice {
			flag.Default, flag.HasDefault = fmt.Sprint(flag.Target.Interface()), true
		}
		return next(nil)
	})
}

// storeFlag is the flag of every command that opens a store.
type storeFlag struct {
	Data string `default:"moonhall.db" placeholder:"FILE" help:"The store: a SQLite file, or a postgres:// URL."`
}

// Validate refuses a number that would switch a limit off or turn it round.
func (f *serverFlags) Validate(ctx *kong.Context) error {
	for _, flag := range ctx.Flags() {
		mayBeZero := slices.Contains([]string{"retention", "bot-pause", "recovery-grace", "commit-window"}, flag.Name)
		if !flag.Target.CanInt() || flag.Name == "log-level" {
			continue
		}
		if value := flag.Target.Int(); value < 0 || value == 0 && !mayBeZero {
			return fmt.Errorf("--%s must be above 0", flag.Name)
		}
	}
	if strings.ContainsAny(f.Server.Prefix, "{}?#% \t") || strings.Contains(f.Server.Prefix, "//") || strings.Contains(f.Server.Prefix, "..") {
		return fmt.Errorf("--prefix must be a plain path such as /play, not %q", f.Server.Prefix)
	}
	for _, origin := range f.Server.Origins {
		if site, err := url.Parse(origin); origin != "*" && (err != nil || site.Host == "" || strings.Trim(site.Path, "/") != "") {
			return fmt.Errorf("--origins takes a scheme and a host, such as https://example.com, not %q", origin)
		}
	}
	if err := f.Server.CheckSignIn(); err != nil {
		return err
	}
	return f.HTTPS.resolveAddresses(&f.Addr, f.AllInterfaces)
}

// configFlag names a TOML file whose keys are the flags of serve, with _ for -.
type configFlag string

// BeforeResolve is kong's hook.
func (configFlag) BeforeResolve(ctx *kong.Context, trace *kong.Path) error {
	path := string(ctx.FlagValue(trace.Flag).(configFlag))
	if path == "" {
		return nil
	}
	settings, err := readConfig(path, ctx.Model)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	ctx.AddResolver(kong.ResolverFunc(func(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
		if slices.ContainsFunc(flag.Envs, func(name string) bool { return os.Getenv(name) != "" }) {
			return nil, nil // the environment comes before the file
		}
		return settings[flag.Name], nil
	}))
	return nil
}

// readConfig returns the file's values by flag, as a command line would spell them.
func readConfig(path string, model *kong.Application) (map[string]any, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	text, err := io.ReadAll(decodeText(file))
	if err != nil {
		return nil, err
	}
	values, err := tomlfile.Parse(string(text))
	if err != nil {
		return nil, err
	}
	var known []string
	for _, command := range model.Children {
		for _, flag := range command.Flags {
			if command.Name == "serve" || command.Name == "dev" {
				known = append(known, strings.ReplaceAll(flag.Name, "-", "_"))
			}
		}
	}
	settings := map[string]any{}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if !slices.Contains(known, strings.ReplaceAll(key, "-", "_")) {
			hint := "the keys are the flags of moonhall serve, at the top level"
			if near := spelling.Nearest(key, known); near != "" {
				hint = fmt.Sprintf("did you mean %q?", near)
			}
			return nil, fmt.Errorf("unknown key %q; %s", key, hint)
		}
		value := values[key]
		if _, isList := value.([]any); !isList {
			value = fmt.Sprint(value)
		}
		settings[strings.ReplaceAll(key, "_", "-")] = value
	}
	return settings, nil
}

// takeEnvironment lets MOONHALL_NAME stand for --name, in the flags that a
// deployment sets.
func takeEnvironment(parser *kong.Kong) error {
	return kong.Visit(parser.Model, func(node kong.Visitable, next kong.Next) error {
		if command, ok := node.(*kong.Node); ok {
			for _, flag := range command.Flags {
				if command.Name == "serve" || command.Name == "dev" || flag.Name == "data" {
					flag.Envs = []string{"MOONHALL_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))}
					flag.Tag.Envs = flag.Envs
				}
			}
		}
		return next(nil)
	})
}
