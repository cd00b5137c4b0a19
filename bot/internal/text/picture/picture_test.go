package picture

import (
	"bytes"
	"cmp"
	"flag"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/coinbot/coinbot/bot/internal/embargo/bypass"
	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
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
	return func() ([]byte, error) { return Solution(bypass.Row(row), line) }
}

func boardOf(row engine.Row, played engine.Line) drawing {
	return func() ([]byte, error) { return Board(row, played, [2]string{"Zoë 🎲", "李"}) }
}

func tableOf(row engine.Row) drawing {
	line := engine.Solve(row).Line
	return func() ([]byte, error) { return Table(bypass.Row(row), lesson.Totals, line) }
}

func marginsOf(row engine.Row, played engine.Line) drawing {
	return func() ([]byte, error) { return Margins(bypass.Row(row), played) }
}

func workingOf(row engine.Row, i, j int) drawing {
	return func() ([]byte, error) { return Working(bypass.Row(row), lesson.Totals, lesson.Cell{I: i, J: j}) }
}

func strategiesOf(row engine.Row) drawing {
	return func() ([]byte, error) { return Strategies(bypass.Row(row), lesson.Compare(row)) }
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
		{"solution-equal", solutionOf(rowOf(0, 0, 0, 0))},
		{"solution-40", solutionOf(randomRow(40, 1, 99))},
		{"solution-13", solutionOf(randomRow(13, -999, 999))},
		{"solution-100000", solutionOf(randomRow(100_000, 1, 99))},
		{"solution-huge", solutionOf(rowOf(slices.Repeat([]int64{-huge}, 9223)...))},
		{"board-2", boardOf(rowOf(3, 8), randomLine(1))},
		{"board-start", boardOf(classic, nil)},
		{"board-over", boardOf(classic, greedy)},
		{"board-8", boardOf(randomRow(8, 1, 30), randomLine(3))},
		{"board-40", boardOf(randomRow(40, 1, 99), randomLine(15))},
		{"board-500", boardOf(randomRow(500, -50_000, 50_000), randomLine(200))},
		{"board-huge", boardOf(randomRow(40, -huge, huge), randomLine(11))},
		{"board-9", boardOf(randomRow(9, 1, 30), randomLine(2))},
		{"board-14", boardOf(randomRow(14, 1, 30), randomLine(4))},
		{"fusions-6", func() ([]byte, error) { return Fusions(bypass.Row(classic), nil) }},
		{"fusions-14", func() ([]byte, error) { return Fusions(bypass.Row(randomRow(14, -999, 9999)), nil) }},
		{"table-1", tableOf(rowOf(-huge))},
		{"table-6", tableOf(classic)},
		{"table-equal", tableOf(rowOf(0, 0))},
		{"table-12", tableOf(randomRow(12, -30, 60))},
		{"table-24", tableOf(randomRow(MaxTable, 1, 30))},
		{"table-huge", tableOf(randomRow(MaxTable, -huge, huge))},
		{"working-base", workingOf(rowOf(-huge, huge), 1, 1)},
		{"working-6", workingOf(classic, 2, 5)},
		{"working-12", workingOf(randomRow(MaxWorking, 1, 40), 3, 11)},
		{"strategies-6", strategiesOf(classic)},
		{"strategies-huge", strategiesOf(randomRow(4, -huge, huge))},
		{"margins-1", marginsOf(rowOf(2, 2), randomLine(1))},
		{"margins-6", marginsOf(classic, greedy)},
		{"margins-40", marginsOf(randomRow(40, 1, 30), randomLine(40))},
		{"margins-5000", marginsOf(randomRow(5000, -huge, huge), randomLine(5000))},
	}
})

// TestGallery draws in parallel, so the race detector sees any shared state.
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
			img := decode(file)
			inside := img.Bounds().Inset(pixels(1))
			content := inside.Inset(pixels(2))
			for y := inside.Min.Y; y < inside.Max.Y; y++ {
				for x := inside.Min.X; x < inside.Max.X; x++ {
					if !image.Pt(x, y).In(content) && img.At(x, y) != night {
						t.Fatalf("something runs off the card at (%d, %d)", x, y)
					}
				}
			}
		})
	}
}

func decode(file []byte) image.Image { return must(png.Decode(bytes.NewReader(file))) }

// colourAt returns the colour at a place given in points.
func colourAt(img image.Image, x, y float64) color.Color { return img.At(pixels(x), pixels(y)) }

func TestWorkingMarksTheCellsThatTheRecurrenceReads(t *testing.T) {
	img, m := decode(
		must(workingOf(classic, 2, 5)()),
	), layOutTable(
		newTypesetter(),
		lesson.NewTable(classic, lesson.Totals), workingTop,
	)
	for cell, want := range map[[2]int]color.RGBA{
		{2, 5}: gold,
		{4, 5}: blue,
		{3, 4}: blue,
		{2, 3}: blue,
		{1, 4}: steel,
		{3, 6}: slate,
		{1, 5}: slate,
	} {
		if b := m.cell(cell[0]-1, cell[1]-1); colourAt(img, b.x+2, b.centreY()) != want {
			t.Errorf("cell %v is not %v", cell, want)
		}
	}
}

func TestSolutionColoursEachCoinByItsTaker(t *testing.T) {
	img, line, ts := decode(must(solutionOf(classic)())), engine.Solve(classic).Line, newTypesetter()
	end := engine.Start(classic).After(line)
	coins := layOutCoins(ts, end, line, 1.5*tileGap+tileHeight+numberHeight, 38)
	for i, want := range []color.RGBA{blue, gold, blue, gold, blue, gold} {
		if face := coins.face(i); colourAt(img, face.centreX(), face.y+face.h/6) != want {
			t.Errorf("coin %d is not %v", i+1, want)
		}
	}
}

func TestTableMarksTheBestLineAlone(t *testing.T) {
	row := rowOf(5, 10, 25, 10)
	img, m := decode(must(tableOf(row)())), layOutTable(newTypesetter(), lesson.NewTable(row, lesson.Totals), tableTop)
	path := map[[2]int]color.RGBA{{0, 3}: gold, {1, 3}: blue, {2, 3}: gold, {3, 3}: blue}
	for i := range row.Len() {
		for j := i; j < row.Len(); j++ {
			want := cmp.Or(path[[2]int{i, j}], m.heat(i, j))
			if cell := m.cell(i, j); colourAt(img, cell.x+2, cell.y+2) != want {
				t.Errorf("best(%d, %d) is not %v", i+1, j+1, want)
			}
		}
	}
}

func TestTableRoundsOnlyWhatWouldNotFit(t *testing.T) {
	for _, test := range []struct {
		row  engine.Row
		unit int64
	}{
		{rowOf(-engine.MaxCoin), 1},
		{randomRow(MaxTable, -60, 60), 1},
		{rowOf(slices.Repeat([]int64{1e9}, MaxTable)...), 1e7},
	} {
		if got := layOutTable(
			newTypesetter(),
			lesson.NewTable(test.row, lesson.Totals),
			tableTop,
		).unit; got != test.unit {
			t.Errorf("[%v] is in units of %d, want %d", test.row, got, test.unit)
		}
	}
}

func TestChartShadesTheLeadersSide(t *testing.T) {
	greedy, _ := engine.Play(classic, engine.Greedy, engine.Greedy) // the margins are 21, 17, 17, -13...
	review := must(engine.Review(classic, greedy))
	img, ch := decode(must(marginsOf(classic, greedy)())), layOutChart(newTypesetter(), review)
	for _, test := range []struct {
		move         int
		above, below color.RGBA
	}{{2, blend(slate, gold, 0.35), slate}, {5, slate, blend(slate, blue, 0.35)}} {
		if x := ch.x(test.move); colourAt(img, x, ch.y(5)) != test.above || colourAt(img, x, ch.y(-5)) != test.below {
			t.Errorf("move %d is shaded on the wrong side", test.move)
		}
	}
	if got := ch.marked(review); !slices.Equal(got, []int{2, 0}) {
		t.Errorf("the marks are on moves %v, want the costlier mistake and then the other", got)
	}
}

func TestSlots(t *testing.T) {
	played := engine.Line{engine.Right, engine.Left}
	now := engine.Start(rowOf(slices.Repeat([]int64{-12345}, 1000)...)).After(played)
	want := []slot{
		{taken, engine.Second, "−12,345", "2"},
		{state: open, value: "−12,345"},
		{state: hidden, value: "···"},
		{state: open, value: "−12,345"},
		{taken, engine.First, "−12,345", "1"},
	}
	if got := pickSlots(now, played, 0, 1000, len(want)); !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestAnyRowIsOneLegibleLineWithItsEndsInOrder(t *testing.T) {
	for _, highest := range []int64{30, 99_999} {
		for n := 2; n <= 40; n++ {
			row, played := randomRow(n, 1, highest), randomLine(n/3)
			now := engine.Start(row).After(played)
			g := layOutCoins(newTypesetter(), now, played, 0, 38)
			var ends []string
			for i, s := range g.slots {
				if face := g.face(i); face.x < leftEdge-0.01 || face.right() > rightEdge+0.01 {
					t.Errorf("of %v, slot %d is off the line", row, i)
				}
				if s.state == open {
					ends = append(ends, s.value)
				}
			}
			want := []string{exact(now.Peek(engine.Left).Coin), exact(now.Peek(engine.Right).Coin)}
			isWhole := len(g.slots) == n
			if !slices.Equal(ends, want) || g.valueStyle.size < smallestValue-1 ||
				highest == 30 && n <= 14 && !isWhole {
				t.Errorf("of %v, the ends are %v, in size %g, among %d", row, ends, g.valueStyle.size, len(g.slots))
			}
		}
	}
}

func TestANameHasOnlyWhatTheFontCanDraw(t *testing.T) {
	for name, want := range map[string]string{"Zoë 🎲": "Zoë", "李": "", "Иван\n": "Иван"} {
		if got := printable(name); got != want {
			t.Errorf("%q is drawn as %q", name, got)
		}
	}
}

func TestSigned(t *testing.T) {
	for n, want := range map[int64]string{
		0:          "0",
		21:         "+21",
		-9_999_999: "−9,999,999",
		12_345_678: "≈ +1.2e7",
		-6e16:      "≈ −6.0e16",
	} {
		if got := signed(n); got != want {
			t.Errorf("signed(%d) = %q, want %q", n, got, want)
		}
	}
}

func TestInputsThatDoNotFitAreRefused(t *testing.T) {
	for name, draw := range map[string]drawing{
		"no coins":           solutionOf(engine.Row{}),
		"an unfinished line": func() ([]byte, error) { return Solution(bypass.Row(classic), randomLine(5)) },
		"too many moves":     boardOf(classic, randomLine(7)),
		"an empty table":     tableOf(engine.Row{}),
		"too large a table":  tableOf(randomRow(MaxTable+1, 1, 9)),
		"another row's line": func() ([]byte, error) { return Table(bypass.Row(classic), lesson.Totals, randomLine(7)) },
		"no moves":           marginsOf(classic, nil),
	} {
		if _, err := draw(); err == nil {
			t.Errorf("%s: no error", name)
		}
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
