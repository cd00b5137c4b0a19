package picture

import (
	"bytes"
	"flag"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/coinbot/coinbot/engine"
)

var galleryDir = flag.String("gallery", "", "write the gallery's pictures to this `folder`, to look at")

func rowOf(coins ...int64) engine.Row { return must(engine.NewRow(coins...)) }

func randomRow(n int, lowest, highest int64) engine.Row {
	rng := rand.New(rand.NewPCG(1, uint64(n)))
	coins := make([]int64, n)
	for i := range coins {
		coins[i] = lowest + rng.Int64N(highest-lowest+1)
	}
	return rowOf(coins...)
}

func randomLine(moves int) engine.Line {
	rng := rand.New(rand.NewPCG(2, uint64(moves)))
	line := make(engine.Line, moves)
	for i := range line {
		line[i] = engine.End(rng.IntN(2))
	}
	return line
}

// A drawing makes one picture from inputs that are already worked out.
type drawing func() ([]byte, error)

func solutionOf(row engine.Row) drawing {
	line := engine.Solve(row).Line
	return func() ([]byte, error) { return Solution(row, line) }
}

func boardOf(row engine.Row, played engine.Line) drawing {
	return func() ([]byte, error) { return Board(row, played) }
}

func tableOf(row engine.Row) drawing {
	table, line := must(engine.NewTable(row)), engine.Solve(row).Line
	return func() ([]byte, error) { return Table(row, table, line) }
}

func marginsOf(row engine.Row, played engine.Line) drawing {
	review := must(engine.Review(row, played))
	return func() ([]byte, error) { return Margins(review) }
}

var classic = rowOf(18, 20, 15, 30, 10, 14)

type exhibit struct {
	name string
	draw drawing
}

// gallery has each kind of picture, at its usual size and at its extremes.
var gallery = sync.OnceValue(func() []exhibit {
	const huge = engine.MaxCoin
	greedy, _ := engine.Play(classic, engine.Greedy, engine.Greedy)
	return []exhibit{
		{"solution-1", solutionOf(rowOf(-7))},
		{"solution-6", solutionOf(classic)},
		{"solution-13", solutionOf(randomRow(13, -999, 999))},
		{"solution-100000", solutionOf(randomRow(100_000, 1, 99))},
		{"solution-huge", solutionOf(rowOf(slices.Repeat([]int64{-huge}, 9223)...))},
		{"board-2", boardOf(rowOf(3, 8), randomLine(1))},
		{"board-8", boardOf(randomRow(8, 1, 30), randomLine(3))},
		{"board-40", boardOf(randomRow(40, 1, 99), randomLine(15))},
		{"board-500", boardOf(randomRow(500, -50_000, 50_000), randomLine(200))},
		{"board-huge", boardOf(randomRow(40, -huge, huge), randomLine(11))},
		{"table-1", tableOf(rowOf(-huge))},
		{"table-6", tableOf(classic)},
		{"table-12", tableOf(randomRow(12, -30, 60))},
		{"table-24", tableOf(randomRow(MaxTable, 1, 30))},
		{"table-huge", tableOf(randomRow(MaxTable, -huge, huge))},
		{"margins-1", marginsOf(rowOf(2, 2), randomLine(1))},
		{"margins-6", marginsOf(classic, greedy)},
		{"margins-40", marginsOf(randomRow(40, 1, 30), randomLine(40))},
		{"margins-5000", marginsOf(randomRow(5000, -huge, huge), randomLine(5000))},
	}
})

func TestGallery(t *testing.T) {
	for _, e := range gallery() {
		t.Run(e.name, func(t *testing.T) {
			t.Parallel()
			file := must(e.draw())
			if *galleryDir != "" {
				if err := os.WriteFile(filepath.Join(*galleryDir, e.name+".png"), file, 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if len(file) > 150_000 {
				t.Errorf("the file has %d bytes, want at most 150 kB", len(file))
			}
			if !bytes.Equal(file, must(e.draw())) {
				t.Error("a second drawing differs from the first")
			}
			img := must(png.Decode(bytes.NewReader(file)))
			size, border := img.Bounds().Size(), pixels(2)
			for y := range size.Y {
				for x := range border {
					if img.At(x, y) != night || img.At(size.X-1-x, y) != night {
						t.Fatalf("something runs off the side at y = %d", y)
					}
				}
			}
			for x := range size.X {
				if img.At(x, size.Y-border) != night {
					t.Fatalf("something runs off the bottom at x = %d", x)
				}
			}
		})
	}
}

func BenchmarkGallery(b *testing.B) {
	for _, e := range gallery() {
		b.Run(e.name, func(b *testing.B) {
			var file []byte
			for b.Loop() {
				file = must(e.draw())
			}
			b.ReportMetric(float64(len(file))/1000, "kB")
		})
	}
}
