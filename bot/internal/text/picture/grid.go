package picture

import "github.com/coinbot/coinbot/engine"

const (
	slotGap      = 2.0
	numberHeight = 14.0 // of the band for the numbers of moves
	// smallestValue is the least size of type that a coin has, unless even the two ends would not fit.
	smallestValue = 11.0
)

type slotState uint8

const (
	waiting slotState = iota // in the row, behind other coins
	open                     // at an end, so it can be taken now
	taken
	hidden // not a coin, but a stretch of them that is left out
)

// A slot is one place in the drawn row.
type slot struct {
	state       slotState
	taker       engine.Player
	value, move string
}

// A grid is a row of coins on one line.
type grid struct {
	slots      []slot
	first      box // the face of the first coin
	pitch      float64
	valueStyle style
}

func (g grid) face(i int) box {
	face := g.first
	face.x += float64(i) * g.pitch
	return face
}

// layOutCoins arranges as many coins as stay legible, from height top down. It leaves out first those that have
// been taken, and then the middle. Values are never rounded, since a move may turn on the last digit.
func layOutCoins(t *typesetter, now engine.Position, played engine.Line, top, largestCoin float64) grid {
	const rim, mostSlots = 3.0, 16
	value := style{size: smallestValue, weight: bold, colour: night, align: centred}
	fits := func(slots []slot) bool {
		return float64(len(slots))*(t.width(value, values(slots)...)+2*rim+slotGap) <= contentWidth+slotGap
	}
	from, to := 0, now.Row().Len()
	slots := pickSlots(now, played, from, to, mostSlots)
	if !now.Over() && (to > mostSlots || !fits(slots)) {
		from, to = now.Peek(engine.Left).Index, now.Peek(engine.Right).Index+1
		slots = pickSlots(now, played, from, to, mostSlots)
	}
	for len(slots) > 3 && !fits(slots) {
		slots = pickSlots(now, played, from, to, len(slots)-1)
	}
	pitch := (contentWidth + slotGap) / float64(len(slots))
	width := min(pitch-slotGap, max(largestCoin, t.width(value, values(slots)...)+2*rim))
	if len(slots) <= 8 {
		width = min(width, pitch-3*slotGap)
	}
	height := min(width, largestCoin)
	value.size = max(height*0.45, smallestValue)
	pitch = min(pitch, width+padding) // a few coins stay together, in the middle
	first := box{(cardWidth - width - pitch*float64(len(slots)-1)) / 2, top, width, height}
	return grid{slots: slots, first: first, pitch: pitch, valueStyle: t.fit(value, width-2*rim, values(slots)...)}
}

func values(slots []slot) []string {
	texts := make([]string, len(slots))
	for i, s := range slots {
		texts[i] = s.value
	}
	return texts
}

// pickSlots describes the coins from one index up to another in at most limit slots, which is at least 3.
func pickSlots(now engine.Position, played engine.Line, from, to, limit int) (slots []slot) {
	moves := map[int]slot{}
	for before, move := range engine.Start(now.Row()).Moves(played) {
		if move.Index < from+limit || move.Index >= to-limit {
			moves[move.Index] = slot{state: taken, taker: move.Player, move: exact(int64(before.Taken() + 1))}
		}
	}
	for i := from; i < to; i++ {
		if side := (limit - 1) / 2; to-from > limit && i == from+side {
			slots, i = append(slots, slot{state: hidden, value: "···"}), to-side
		}
		s := moves[i]
		s.value = exact(now.Row().At(i))
		if !now.Over() && (i == now.Peek(engine.Left).Index || i == now.Peek(engine.Right).Index) {
			s.state = open
		}
		slots = append(slots, s)
	}
	return slots
}
