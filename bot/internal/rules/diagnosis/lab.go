package diagnosis

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/coinbot/coinbot/engine/relative"
)

// The limits of a programming assignment.
const (
	MaxTries = 20
	// MaxLabCoins is far past plain recursion, but within Python's depth for recursion with a memo.
	MaxLabCoins = 200
	MaxLabCoin  = 1_000_000_000 // in size
	smallCoin   = 99
)

// A Lab is what a programming assignment asks for. It is stored as JSON.
type Lab struct {
	Judge Judge          `json:"judge"` // [CSES] or [AtCoder]
	Rules relative.Rules `json:"rules"`
}

// A Group is the tests of a lab that count together.
type Group int

// The groups, in the order in which they are run.
const (
	Tiny Group = iota
	OddAndEven
	NotPositive
	Past32Bits
	Long
	// Groups is their number.
	Groups
)

// places returns a group's plan, and how many rows compete for each place in it.
func (l Lab) places(g Group) (places []place, candidates int) {
	lowest := int64(1)
	if l.Rules == relative.Runs { // with no negative coin, player 1 would take the whole row
		lowest = -smallCoin
	}
	rows := func(p place, lengths ...int) (all []place) {
		for _, p.length = range lengths {
			all = append(all, p)
		}
		return all
	}
	small := place{lowest: lowest, highest: smallCoin}
	switch g {
	case Tiny:
		return rows(place{lowest: max(lowest, -20), highest: 20}, 1, 2, 3, 4, 5), 25
	case OddAndEven:
		return rows(small, 7, 8, 11, 12), 25
	case NotPositive:
		mixed := place{lowest: -20, highest: 20, hasZero: true}
		return append(rows(mixed, 5, 8, 11), place{length: 6, lowest: -9, highest: -1}), 25
	case Past32Bits:
		huge := rows(place{lowest: lowest, highest: MaxLabCoin, past32Bits: true}, 12, 12)
		return append(huge, place{length: 11, lowest: lowest * MaxLabCoin / smallCoin, highest: MaxLabCoin}), 4
	default:
		return rows(small, MaxLabCoins*3/4, MaxLabCoins-1, MaxLabCoins), 1
	}
}

// Tests are the rows of one try at a lab.
type Tests struct {
	Batch
	groups []Group // of each row
}

// Deal returns tests that depend only on rng. Greedy play and parity fail each of their groups.
func (l Lab) Deal(rng *rand.Rand) Tests {
	t := Tests{Batch: newBatch(l.Judge.Terms(), l.Rules)}
	for g := range Groups {
		places, candidates := l.places(g)
		group := t.filled(places, candidates, rng)
		for group.isPassedByAny(shortcutsUnder(l.Rules)) {
			group = t.filled(places, candidates, rng)
		}
		t.rows = append(t.rows, group.rows...)
		t.groups = append(t.groups, slices.Repeat([]Group{g}, len(places))...)
	}
	return t
}

func (b Batch) isPassedByAny(programs []program) bool {
	for i := 0; i < len(b.rows) && len(programs) > 0; i++ {
		right := b.Right(b.rows[i])
		programs = slices.DeleteFunc(programs, func(p program) bool { return p.prints(b.Answer, b.rows[i]) != right })
	}
	return len(programs) > 0
}

// A Try is how a program did on its tests.
type Try struct {
	Passed [Groups]bool
	// Idea completes "It …" if the outputs show something that is known.
	Idea string
}

// Mark takes an output for each row. It also returns the index of the shortest row that fails, or -1.
func (t Tests) Mark(outputs []Output) (try Try, shortest int) {
	wrong, shortest := t.wrongRows(outputs)
	for g := range Groups {
		try.Passed[g] = !slices.ContainsFunc(wrong, func(row int) bool { return t.groups[row] == g })
	}
	// Overflow and slowness would spoil a match on the other groups.
	short, printed := t.only(Tiny, NotPositive, outputs)
	_, large := t.only(Past32Bits, Past32Bits, outputs)
	_, long := t.only(Long, Long, outputs)
	switch onShortRows := short.Mark(printed); {
	case onShortRows.Like != "":
		try.Idea = "prints what you get " + onShortRows.Like
	case onShortRows.Shortest >= 0:
	case !slices.ContainsFunc(large, isNotInt32):
		try.Idea = "prints nothing larger than 32 bits can hold"
	case !slices.ContainsFunc(long, func(o Output) bool { return o != NoAnswer }):
		try.Idea = "gives no answer on long rows"
	}
	return try, shortest
}

// Span returns the index of a group's first row, and the one after its last.
func (t Tests) Span(g Group) (from, to int) {
	from, _ = slices.BinarySearch(t.groups, g)
	to, _ = slices.BinarySearch(t.groups, g+1)
	return from, to
}

// only returns the rows of the groups from first to last, and their outputs.
func (t Tests) only(first, last Group, outputs []Output) (Batch, []Output) {
	from, _ := t.Span(first)
	_, to := t.Span(last)
	t.rows = t.rows[from:to]
	return t.Batch, outputs[from:to]
}

func isNotInt32(o Output) bool {
	_, err := strconv.ParseInt(string(o), 10, 32)
	return err != nil
}

// Count returns the number of groups that pass.
func (t Try) Count() (passed int) {
	for _, passes := range t.Passed {
		if passes {
			passed++
		}
	}
	return passed
}

// String returns the try as it is stored: a 1 or a 0 for each group, and then its idea.
func (t Try) String() string {
	digits := []byte(strings.Repeat("0", int(Groups)))
	for g, passes := range t.Passed {
		if passes {
			digits[g] = '1'
		}
	}
	return strings.TrimSpace(string(digits) + " " + t.Idea)
}

// ParseTry undoes [Try.String].
func ParseTry(stored string) (t Try) {
	digits, idea, _ := strings.Cut(stored, " ")
	for g := range min(len(digits), len(t.Passed)) {
		t.Passed[g] = digits[g] == '1'
	}
	t.Idea = idea
	return t
}
