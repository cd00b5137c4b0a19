package bot

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/coinbot/coinbot/bot/internal/class"
	"github.com/coinbot/coinbot/bot/internal/gradebook"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/sheet"
	"github.com/coinbot/coinbot/bot/internal/store"
)

const (
	maxRosterFile   = 8 << 20
	maxJoinAttempts = 10
	joinWindow      = 15 * time.Minute
)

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
	cells := [][]string{{"Name", "ID", "Email", "Code"}}
	m.say("Not joined yet: ")
	for i, s := range students {
		cells = append(cells, []string{s.Name, s.ID(), s.Email, string(s.Code)})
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

// students returns the class's students, without staff who only tried the work out.
func (c *call) students() ([]class.Student, error) {
	students, err := c.db.Students(c.ctx, c.class.ID)
	return slices.DeleteFunc(students, func(s class.Student) bool { return !s.OnRoster() && c.class.IsStaff(s.User) }), err
}

// student finds the one whom the option "student" names.
func (c *call) student() (class.Student, error) {
	typedName := c.args["student"]
	if m := mentionPattern.FindStringSubmatch(typedName); m != nil {
		// An account may be given an extension or a mark before it has done any work.
		s, err := c.db.Student(c.ctx, c.class.ID, id.User(m[1]))
		if err == nil && s.Name == "" {
			var who Person
			who, err = c.lookup(s.User)
			s.Name = who.Name
		}
		return s, err
	}

	if err := c.beHeavy(); err != nil {
		return class.Student{}, err
	}
	students, err := c.db.Students(c.ctx, c.class.ID)
	if err != nil {
		return class.Student{}, err
	}
	students = slices.DeleteFunc(students, func(s class.Student) bool {
		return !s.Matches(clip(typedName, 200)) && (s.User == "" || typedName != accountText(c.room.Server, s.User))
	})
	switch len(students) {
	case 0:
		return class.Student{}, refuse("%s has no student %s. Give a mention, an id or a whole name from the class list.", c.class.Name, quote(typedName))
	case 1:
		return students[0], nil
	}
	return class.Student{}, refuse("%s fits %d students, such as %s and %s. Give the id instead.",
		quote(typedName), len(students), c.studentText(students[0]), c.studentText(students[1]))
}

// studentText names a student to staff: "Ana Silva (00123)".
func (c *call) studentText(s class.Student) string {
	return fmt.Sprintf("%s (%s)", clip(s.Name, 60), c.studentID(s))
}

func (c *call) studentID(s class.Student) string {
	if s.OnRoster() {
		return s.ID()
	}
	return accountText(c.room.Server, s.User)
}

func (c *call) join() (Reply, error) {
	attempts, ends, err := c.db.CountJoinAttempt(c.ctx, c.room.Server, c.user, c.now, joinWindow)
	if err != nil {
		return Reply{}, err
	}
	if attempts > maxJoinAttempts {
		return Reply{}, refuse("That's more than %d attempts. You can try again %v.", maxJoinAttempts, countdown(ends))
	}
	k, student, err := c.db.Join(c.ctx, c.room.Server, class.ReadCode(clip(c.args["code"], 100)), c.user, c.name)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return Reply{}, refuse("That code is wrong, or has been used. Check it, and use it in your class's own server. If somebody else has used yours, ask your teacher for a new one.")
	case errors.Is(err, store.ErrLinked):
		return Reply{}, refuse("Your account has already joined %s with another code. If that was a mistake, ask your teacher to relink you.", k.Name)
	}
	r := private("You have joined %s as %v. Any work that you did before counts.", k.Name, bold("%s", student.Name))
	r.offer(listButton(k))
	return r, err
}

func (c *call) relink() (r Reply, err error) {
	relink := store.Relink{To: c.args.user("member"), Code: class.NewCode(), MoveWork: c.args.on("move") && c.args.has("member")}
	if relink.To != "" {
		who, err := c.member()
		if err != nil {
			return r, err
		}
		relink.ToName = who.Name
	}
	if relink.Student, err = c.student(); err != nil {
		return r, err
	}
	s, name := relink.Student, c.studentText(relink.Student)
	switch {
	case !s.OnRoster():
		return r, c.misuse("%s is on no line of the class list. Give the student's id from the list, and the account as %v.", name, code("member:"))
	case s.User != "" && s.User == relink.To:
		return private("%s is already linked to %v.", name, mention(s.User)), nil
	case s.User != "" && relink.To != "" && !c.args.has("move"):
		return r, c.askAboutWork(s, relink.To)
	}

	event := c.eventAbout(s, "gave %s a new code", name)
	r.say("%s can join with the new code %v.", name, code(string(relink.Code)))
	if relink.To != "" {
		event = c.eventAbout(s, "linked %s to %s", name, accountText(c.room.Server, relink.To))
		r = private("%s is now linked to %v.", name, mention(relink.To))
	}
	if relink.MoveWork {
		r.add(" The work moved too, except where the new account had answered the same assignment.")
	} else if s.User != "" {
		r.add(" Any work of %v stays with that account, and is exported apart.", mention(s.User))
	}
	if err = c.db.Relink(c.ctx, c.class.ID, relink, event); errors.Is(err, store.ErrLinked) {
		err = refuse("%v is linked to another student. Free the account first, by relinking that student without %v.", mention(relink.To), code("member:"))
	}
	return r, err
}

// askAboutWork asks, since only staff know whether the old account was the
// student's own or somebody else's who used the code.
func (c *call) askAboutWork(s class.Student, to id.User) *refusal {
	r := refuse("%s is linked to %v. Should that account's work go to %v too? Answer with a button, or add %v or %v.",
		c.studentText(s), mention(s.User), mention(to), code("move:yes"), code("move:no"))
	c.args["class"] = string(c.class.ID)
	move, fits := c.again("Move the work", "move", yes)
	if leave, _ := c.again("Leave it", "move", no); fits {
		r.offer(move, leave)
	}
	return r
}

func (c *call) removeStudent() (Reply, error) {
	s, err := c.student()
	if err != nil {
		return Reply{}, err
	}
	if !c.args.on("confirm") {
		return Reply{}, c.confirm("Remove the student",
			"This erases %s from %s, with their answers and marks. It can't be undone.", c.studentText(s), c.class.Name)
	}
	r := private("Removed %s from %s.", c.studentText(s), c.class.Name)
	r.InPlace = true
	return r, c.db.RemoveStudent(c.ctx, c.class.ID, s, c.event("removed a student"))
}
