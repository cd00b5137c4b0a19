package picture

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

type weight uint8

const (
	medium weight = iota
	bold
)

var fonts = sync.OnceValue(func() [2]*opentype.Font {
	return [...]*opentype.Font{
		medium: must(opentype.Parse(gomedium.TTF)),
		bold:   must(opentype.Parse(gobold.TTF)),
	}
})

// must is for the embedded fonts, which can fail only if the binary is broken.
func must[T any](v T, err error) T {
	if err != nil {
		panic("picture: embedded font: " + err.Error())
	}
	return v
}

// An alignment is the fraction of a text that lies left of its anchor.
type alignment float64

const (
	centred    alignment = 0.5
	flushRight alignment = 1
)

// A style says how to write a text. By default it is medium and flush left.
type style struct {
	size   float64
	weight weight
	colour color.RGBA
	align  alignment
}

type glyphKey struct {
	size   float64
	weight weight
	char   rune
}

type glyph struct {
	mask    *image.Alpha // placed relative to the pen
	advance float64      // in points
}

// A typesetter measures text and keeps the glyphs of one picture. It stands in
// for gg's text, which resamples each glyph every time that it is drawn.
type typesetter struct{ glyphs map[glyphKey]glyph }

func newTypesetter() *typesetter { return &typesetter{glyphs: map[glyphKey]glyph{}} }

func (t *typesetter) glyph(char rune, s style) glyph {
	key := glyphKey{s.size, s.weight, char}
	g, ok := t.glyphs[key]
	if !ok {
		face := must(opentype.NewFace(fonts()[s.weight], &opentype.FaceOptions{Size: s.size, DPI: 72 * pixelsPerPoint}))
		bounds, mask, origin, advance, _ := face.Glyph(fixed.Point26_6{}, char)
		g = glyph{image.NewAlpha(bounds), float64(advance) / 64 / pixelsPerPoint}
		draw.Draw(g.mask, bounds, mask, origin, draw.Src)
		t.glyphs[key] = g
	}
	return g
}

// printable returns the start of a name, without the characters that the font lacks.
func printable(name string) string {
	const longest = 24
	kept := slices.DeleteFunc([]rune(name), func(char rune) bool {
		index, _ := fonts()[bold].GlyphIndex(nil, char) // 0 if there is none
		return index == 0 || !unicode.IsPrint(char)
	})
	return strings.TrimSpace(string(kept[:min(len(kept), longest)]))
}

// width returns the length of the widest of texts.
func (t *typesetter) width(s style, texts ...string) float64 {
	var widest float64
	for _, text := range texts {
		var w float64
		for _, char := range text {
			w += t.glyph(char, s).advance
		}
		widest = max(widest, w)
	}
	return widest
}

// fit shrinks s, if it must, so that each of texts is at most room wide.
func (t *typesetter) fit(s style, room float64, texts ...string) style {
	if w := t.width(s, texts...); w > room {
		s.size = math.Floor(4*s.size*room/w) / 4
	}
	return s
}

// text writes one line, with the middle of its digits at height y.
func (c *canvas) text(text string, x, y float64, s style) {
	const digitHeight = 0.73 // of the font's size
	x -= float64(s.align) * c.width(s, text)
	baseline := pixels(y + s.size*digitHeight/2)
	ink := image.NewUniform(s.colour)
	for _, char := range text {
		g := c.glyph(char, s)
		at := g.mask.Rect.Add(image.Pt(pixels(x), baseline))
		draw.DrawMask(c.image, at, ink, image.Point{}, g.mask, g.mask.Rect.Min, draw.Over)
		x += g.advance
	}
}

// exact writes n in full, with a true minus sign and, past 9999, commas.
func exact(n int64) string {
	if -10_000 < n && n < 10_000 {
		return withMinus(strconv.FormatInt(n, 10))
	}
	return withMinus(humanize.Comma(n))
}

// inUnits writes n as the nearest whole number of units.
func inUnits(n, unit int64) string {
	if unit == 1 {
		return exact(n)
	}
	return exact(int64(math.Round(float64(n) / float64(unit))))
}

// signed writes n with its sign, and past seven digits as in ≈ +1.2e16.
func signed(n int64) string {
	switch {
	case n <= -1e7 || n >= 1e7:
		return "≈ " + withMinus(strings.NewReplacer("e+0", "e", "e+", "e").Replace(fmt.Sprintf("%+.1e", float64(n))))
	case n > 0:
		return "+" + exact(n)
	}
	return exact(n)
}

func withMinus(number string) string { return strings.Replace(number, "-", "−", 1) }

// count writes a number of things, as in "1 coin" and "6 coins".
func count(n int, noun string) string {
	return exact(int64(n)) + " " + english.PluralWord(n, noun, "")
}
