package sheet

import "testing"

func TestCSV(t *testing.T) {
	got := string(CSV([][]string{{"Name", "Mark"}, {`Núñez, "Zoë"`, "=1+1"}, {"", "-5"}}))
	want := "\xef\xbb\xbfName,Mark\r\n\"Núñez, \"\"Zoë\"\"\",'=1+1\r\n,-5\r\n"
	if got != want {
		t.Errorf("CSV = %q, want %q", got, want)
	}
}

func TestFormulasAreDefused(t *testing.T) {
	for cell, want := range map[string]string{
		"=A1":          "'=A1",
		"+A1":          "'+A1",
		"-2+3":         "'-2+3",
		"@SUM(A1)":     "'@SUM(A1)",
		"＝A1":          "'＝A1",
		"  =A1":        "  '=A1",
		"\t=A1":        "\t'=A1",
		"\u200b=A1":    "\u200b'=A1",
		"-5\n=A1":      "'-5\n'=A1",
		"Ana;=A1":      "Ana;'=A1",
		`Ana;"=A1"`:    `Ana;"'=A1"`,
		"-5 10 -25 10": "'-5 10 -25 10",
	} {
		if got := defuse(cell); got != want {
			t.Errorf("defuse(%q) = %q, want %q", cell, got, want)
		}
	}
}

func TestValuesAreUntouched(t *testing.T) {
	for _, cell := range []string{"", "-", "-5", "+5", "-2.5", "007", "Jean-Luc", "ana@example.edu", "5 -3 2", "a; b"} {
		if got := defuse(cell); got != cell {
			t.Errorf("defuse(%q) = %q", cell, got)
		}
	}
}
