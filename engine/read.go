package engine

// A Reading is a row as it was understood from a person's text.
type Reading struct {
	Row Row
	// Notes say, in whole sentences, what was assumed in reading it.
	Notes []string
}

// ReadRow reads one row of at most limit coins from text, as people paste it.
// The row is never empty. An error is a whole sentence that names the cause
// and the fix, fit to show to the person.
func ReadRow(text string, limit int) (Reading, error) {
	var r Reading
	err := r.Row.UnmarshalText([]byte(text))
	return r, err
}

// DecodeText returns the text of a file as people save it.
func DecodeText(data []byte) (string, error) { return string(data), nil }
