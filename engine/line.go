package engine

import "fmt"

// An End is a side of the row, and so also a move.
type End uint8

// The two ends.
const (
	Left End = iota
	Right
)

// Other returns the opposite end.
func (e End) Other() End { return e ^ 1 }

// String returns "left" or "right".
func (e End) String() string { return [...]string{"left", "right"}[e] }

// A Line is a sequence of moves, by each player in turn.
type Line []End

// String returns one letter for each move, as in "RLLL".
func (l Line) String() string {
	text := make([]byte, len(l))
	for i, e := range l {
		text[i] = "LR"[e]
	}
	return string(text)
}

// MarshalText encodes the line as [Line.String] does.
func (l Line) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText decodes the letters L and R, in either case.
func (l *Line) UnmarshalText(text []byte) error {
	line := make(Line, 0, len(text))
	for _, letter := range string(text) {
		switch letter {
		case 'L', 'l':
			line = append(line, Left)
		case 'R', 'r':
			line = append(line, Right)
		default:
			return fmt.Errorf("move %d is %q, but a move is L or R", len(line)+1, letter)
		}
	}
	*l = line
	return nil
}
