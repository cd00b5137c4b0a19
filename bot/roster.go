package bot

import (
	"github.com/coinbot/coinbot/bot/internal/class"
	"github.com/coinbot/coinbot/bot/internal/gradebook"
	"github.com/coinbot/coinbot/bot/internal/sheet"
)

const maxRosterFile = 8 << 20

func (c *call) uploadRoster() (r Reply, err error) {
	data, err := c.upload("the gradebook exported from Canvas or Moodle, or any CSV with names and ids", maxRosterFile)
	if err != nil {
		return r, err
	}
	roster, err := gradebook.ReadRoster(data)
	if err != nil {
		return r, refuse("%s Nothing was changed.", err)
	}
	before, err := c.db.Students(c.ctx, c.class.ID)
	if err != nil {
		return r, err
	}
	var known []gradebook.Student
	for _, s := range before {
		if s.OnRoster() {
			known = append(known, s.Student)
		}
	}
	roster.KeepKeys(known)
	event := c.event("uploaded a class list of %s", count(len(roster.Students), "student"))
	if err := c.db.SaveRoster(c.ctx, c.class.ID, roster.Students, event); err != nil {
		return r, err
	}
	if r, err = c.classStatus(); err == nil {
		r.notes(roster.Notes)
	}
	return r, err
}

func (c *call) classStatus() (r Reply, err error) {
	students, err := c.students()
	if err != nil {
		return r, err
	}
	var waiting []class.Student
	var joined, dropped, unlinked int
	for _, s := range students {
		switch {
		case !s.OnRoster():
			unlinked++
		case s.Dropped:
			dropped++
		case s.User == "":
			waiting = append(waiting, s)
		default:
			joined++
		}
	}

	if listed := joined + len(waiting); listed == 0 {
		r.say("%v has no class list, so marks go by account: %s so far. To upload one: %v", bold("%s", c.class.Name), count(unlinked, "account"), typed("class roster"))
	} else {
		r.say("%v has %s on its list, of whom %s joined.", bold("%s", c.class.Name), count(listed, "student"), thousands(joined))
		if unlinked > 0 {
			r.say("Accounts that have done work without joining: %s. It counts once they join.", thousands(unlinked))
		}
	}
	if dropped > 0 {
		r.say("No longer on the list: %s. Their links and marks are kept, and exported apart.", count(dropped, "student"))
	}
	r.staff(c.class)
	if len(waiting) > 0 {
		r.waiting(waiting)
	}
	return r, nil
}

func (m *Message) staff(k class.Class) {
	const shown = 10
	m.say("Teacher: %v.", mention(k.Teacher))
	for i, user := range k.Assistants {
		switch {
		case i == 0:
			m.add(" Assistants: %v", mention(user))
		case i < shown:
			m.add(", %v", mention(user))
		case i == shown:
			m.add(" and %d more", len(k.Assistants)-shown)
		}
	}
	if len(k.Assistants) > 0 {
		m.add(".")
	}
}

// waiting names some of the students who have not joined, and attaches their codes.
func (m *Message) waiting(students []class.Student) {
	const shown = 10
	cells := [][]string{{"Name", "ID", "Login", "Email", "Code"}}
	m.say("Not joined yet: ")
	for i, s := range students {
		cells = append(cells, []string{s.Name, s.ID(), s.Login, s.Email, string(s.Code)})
		switch {
		case i == 0:
			m.add("%s", clip(s.Name, 40))
		case i < shown:
			m.add("; %s", clip(s.Name, 40))
		case i == shown:
			m.add("; and %s more", thousands(len(students)-shown))
		}
	}
	m.say("codes.csv has a single-use code for each of them. Send each student their own, to use as %v.", typed("join CODE"))
	m.attach("codes.csv", sheet.CSV(cells))
}
