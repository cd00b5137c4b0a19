package engine

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// signatures start the files that people most often send in place of text.
var signatures = []struct{ prefix, kind string }{
	{"PK\x03\x04", "a spreadsheet or a document (such as .xlsx)"},
	{"\xd0\xcf\x11\xe0", "a spreadsheet or a document (such as .xls)"},
	{"%PDF-", "a PDF"},
	{`{\rtf`, "rich text"},
	{"\x89PNG", "a picture"},
	{"\xff\xd8\xff", "a picture"},
	{"\x1f\x8b", "compressed"},
}

// DecodeText returns the text of a file as people save it: UTF-8 or UTF-16, with
// or without a byte order mark, or else Windows-1252. It refuses a file that is
// not text, with an error like those of [ReadRow].
func DecodeText(data []byte) (string, error) {
	const fix = " Save it as CSV or plain text, in UTF-8."
	for _, s := range signatures {
		if bytes.HasPrefix(data, []byte(s.prefix)) {
			return "", sentenceError{text: "That file is " + s.kind + ", which I can't read." + fix}
		}
	}
	var text string
	switch order := utf16Order(data); {
	case order != nil && len(data)%2 == 1:
		return "", sentenceError{text: "That file is cut short, or is not text." + fix}
	case order != nil:
		text = decodeUTF16(data, order)
	case utf8.Valid(data):
		text = string(data)
	default:
		text = decodeWindows1252(bytes.TrimPrefix(data, []byte("\ufeff")))
	}
	text = strings.TrimSuffix(strings.TrimPrefix(text, "\ufeff"), "\x1a") // DOS ends a file with Ctrl-Z
	for i := range len(text) {
		if c := text[i]; c < '\t' || '\r' < c && c < ' ' && c != '\x1b' {
			return "", sentenceError{text: "That file is not text." + fix}
		}
	}
	return text, nil
}

// utf16Order returns nil unless data is UTF-16. Without a byte order mark it goes
// by the zero high bytes of digits and separators, which UTF-8 text never has.
func utf16Order(data []byte) binary.ByteOrder {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return binary.LittleEndian
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return binary.BigEndian
	}
	sample := data[:min(len(data), 1024)]
	var zeros [2]int
	for i, b := range sample {
		if b == 0 {
			zeros[i&1]++
		}
	}
	switch enough := len(sample) / 16; {
	case zeros[1] > max(enough, 4*zeros[0]):
		return binary.LittleEndian
	case zeros[0] > max(enough, 4*zeros[1]):
		return binary.BigEndian
	}
	return nil
}

func decodeUTF16(data []byte, order binary.ByteOrder) string {
	var text strings.Builder
	text.Grow(len(data) / 2)
	for ; len(data) > 0; data = data[2:] {
		r := rune(order.Uint16(data))
		if utf16.IsSurrogate(r) && len(data) >= 4 {
			if pair := utf16.DecodeRune(r, rune(order.Uint16(data[2:]))); pair != utf8.RuneError {
				r, data = pair, data[2:]
			}
		}
		text.WriteRune(r)
	}
	return text.String()
}

// windows1252 holds the characters from 0x80 to 0x9f; the rest are as in Unicode.
var windows1252 = []rune("€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ")

func decodeWindows1252(data []byte) string {
	var text strings.Builder
	text.Grow(len(data))
	for _, b := range data {
		if 0x80 <= b && b <= 0x9f {
			text.WriteRune(windows1252[b-0x80])
		} else {
			text.WriteRune(rune(b))
		}
	}
	return text.String()
}
