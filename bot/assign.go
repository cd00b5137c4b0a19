package bot

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/coinbot/coinbot/bot/internal/class"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/quiz"
	"github.com/coinbot/coinbot/bot/internal/store"
)

const maxAssignments = 100 // in one class

// newAssignment begins an assignment with the call's name, to join the class's existing ones.
func (c *call) newAssignment(existing []*class.Assignment) (*class.Assignment, error) {
	if len(existing) >= maxAssignments {
		return nil, refuse("%s has %d assignments, which is the limit. Export the marks, then remove one with %v.",
			c.class.Name, maxAssignments, typed("homework delete NAME"))
	}
	name, err := c.newName()
	return &class.Assignment{ID: id.New[id.Assignment](), Class: c.class.ID, Name: name, Created: c.now}, err
}

func nameTaken(k class.Class, name string) *refusal {
	return refuse("%s already has an assignment called %s. Pick another name.", k.Name, name)
}

// assignment returns the one that the call names. Without a name it is the only
// one that the first of preferences fits, or else that the second fits, and so
// on down to the only one of all. Failing that, it asks.
func (c *call) assignment(preferences ...func(*class.Assignment) bool) (*class.Assignment, error) {
	all, err := c.db.Assignments(c.ctx, c.class.ID)
	if err != nil {
		return nil, err
	}
	name := c.args["name"]
	if name != "" {
		preferences = []func(*class.Assignment) bool{func(a *class.Assignment) bool {
			return strings.EqualFold(a.Name, name) || string(a.ID) == name
		}}
	} else {
		preferences = append(preferences, func(*class.Assignment) bool { return true })
	}
	var found []*class.Assignment
	for _, fits := range preferences {
		if found = slices.DeleteFunc(slices.Clone(all), func(a *class.Assignment) bool { return !fits(a) }); len(found) > 0 {
			break
		}
	}

	switch {
	case len(found) == 0 && name != "" && c.req.Origin != Typed:
		return nil, refuse("That assignment has been deleted.").offering(listButton(c.class))
	case len(all) == 0:
		return nil, refuse("%s has no homework yet.", c.class.Name)
	case len(found) == 0:
		return nil, refuse("%s has no assignment %s.", c.class.Name, quote(name)).offering(listButton(c.class))
	case len(found) > 1:
		var alternatives []alternative
		for _, a := range slices.Backward(found) {
			alternatives = append(alternatives, alternative{a.Name, string(a.ID)})
		}
		return nil, c.ask("Which one:", "name", alternatives)
	case found[0].Running():
		return nil, refuse("%s is a live quiz that hasn't ended yet.", found[0].Name)
	}
	c.args["name"] = string(found[0].ID) // for buttons that repeat the call
	return found[0], nil
}

func isHomework(a *class.Assignment) bool { return !a.Live }

func (c *call) isPendingHomework(a *class.Assignment) bool { return !a.Live && !a.Released(c.now) }

// homework is assignment, for staff changing the deadlines of one that has some.
func (c *call) homework() (*class.Assignment, error) {
	a, err := c.assignment(c.isPendingHomework, isHomework)
	if err == nil && a.Live {
		err = refuse("%s was a live quiz, so it has no deadline to change. To set a mark by hand: %v", a.Name, typed("class override"))
	}
	return a, err
}

func (c *call) readDue(from time.Time) (time.Time, error) {
	due, err := class.ReadDue(clip(c.args["due"], 60), c.class.Location(), from, c.now)
	if err != nil {
		return due, c.misuse("%s", err)
	}
	return due, nil
}

func (c *call) assignHomework() (r Reply, err error) {
	existing, err := c.db.Assignments(c.ctx, c.class.ID)
	if err != nil {
		return r, err
	}
	a, err := c.newAssignment(existing)
	if err != nil {
		return r, err
	}
	if a.Due, err = c.readDue(c.now); err != nil {
		return r, err
	}
	if a.Shared, err = c.setQuestions(); err != nil {
		return r, err
	}
	if a.Shared == nil {
		a.Plan, a.Level = c.plan(newRand()), chosen(c.args, "level", quiz.Medium)
	}
	due := stamp(a.Due, c.class.Location())
	err = c.db.CreateAssignment(c.ctx, c.room.Server, a, c.event("assigned %s, due %s", a.Name, due))
	if errors.Is(err, store.ErrNameTaken) {
		return r, nameTaken(c.class, a.Name)
	} else if err != nil {
		return r, err
	}

	r.say("%v to %s: %s, due %s.", bold("Assigned %s", a.Name), c.class.Name, count(a.Len(), "question"), due)
	if a.Shared != nil {
		r.say("With a set, every student gets the same rows, only shuffled, so they can compare answers.")
	} else {
		r.say("Each student gets different rows, of the same kinds and difficulty.")
	}
	if _, err := c.bot.publish(c.ctx, c.class.Room, "", homeworkNotice(c.class, a)); err != nil {
		c.bot.log.InfoContext(c.ctx, "homework could not be announced", "error", err)
		r.say("I couldn't post its Start button in the class's channel.")
		if blocked, ok := errors.AsType[*CannotPostError](err); ok {
			r.add(" %s", blocked.Fix)
		}
		r.add(" Students can use %v all the same.", typed("homework open"))
		r.offer(button("Post it here", "homework post name:%s class:%s", a.ID, a.Class))
	}
	return r, nil
}

// postHomework announces homework as a reply, which works where posting does not.
func (c *call) postHomework() (Reply, error) {
	a, err := c.homework()
	if err != nil {
		return Reply{}, err
	}
	return Reply{Message: homeworkNotice(c.class, a), Audience: Public}, nil
}

func homeworkNotice(k class.Class, a *class.Assignment) Message {
	var m Message
	m.say("%v %s, due %v.", bold("Homework %s for %s:", a.Name, k.Name), count(a.Len(), "question"), date(a.Due, k.Location()))
	m.say("Only you and the staff see your questions and answers. You can change an answer until the deadline.")
	m.offer(openButton("Start", a).primary())
	return m
}

func (c *call) extendHomework() (r Reply, err error) {
	var s class.Student
	if c.args.has("student") {
		if s, err = c.student(); err != nil {
			return r, err
		}
	}
	a, err := c.homework()
	if err != nil {
		return r, err
	}
	from := a.Due
	if from.Before(c.now) {
		from = c.now
	}
	until, err := c.readDue(from)
	if err != nil {
		return r, err
	}
	zone := c.class.Location()
	if !until.After(a.Due) {
		return r, refuse("%s is already due later than that, on %s. To end it early: %v", a.Name, stamp(a.Due, zone), typed("homework close"))
	}

	event := c.event("moved the deadline of %s to %s", a.Name, stamp(until, zone))
	change := func(a *class.Assignment) { a.Due = until }
	r.say("%s is now due on %s for everyone.", a.Name, stamp(until, zone))
	if c.args.has("student") {
		event = c.eventAbout(s, "extended %s for %s to %s", a.Name, c.studentText(s), stamp(until, zone))
		change = func(a *class.Assignment) { a.Extend(s, until) }
		r = private("%s has until %s for %s. They see that when they open it, and no other student is told. Marks and solutions wait for the last extension.",
			c.studentText(s), stamp(until, zone), a.Name)
	}
	if a.Released(c.now) {
		r.say("Note: its marks and solutions were already out, so students may have seen them. They are hidden again until then.")
	}
	_, err = c.db.UpdateAssignment(c.ctx, a.ID, s, event, change)
	return r, err
}

func (c *call) closeHomework() (Reply, error) {
	a, err := c.homework()
	if err != nil {
		return Reply{}, err
	}
	if a.Released(c.now) {
		return Reply{}, refuse("%s has already closed. To reopen it: %v", a.Name, typed("homework extend name:%s due:1d", a.Name))
	}
	event, extensionsToo := c.event("closed %s", a.Name), c.args.on("confirm")
	if extensionsToo {
		event.What += " and ended its extensions"
	}
	var running int
	a, err = c.db.UpdateAssignment(c.ctx, a.ID, class.Student{}, event, func(a *class.Assignment) { running = a.Close(c.now, extensionsToo) })
	switch {
	case err != nil:
		return Reply{}, err
	case running > 0:
		// Solutions cannot be taken back once they are out, so this takes a second step.
		return Reply{Message: c.confirm("End the extensions too", "%s is closed, except for %s. Marks and solutions stay hidden until %s.",
			a.Name, count(running, "extension"), stamp(a.Ends(), c.class.Location())).Message}, nil
	}
	r := private("%s is closed, and students can see their marks and the solutions.", a.Name)
	r.offer(button("Export the marks", "class marks class:%s", a.Class))
	return r, nil
}

func (c *call) deleteHomework() (Reply, error) {
	a, err := c.assignment()
	if err != nil {
		return Reply{}, err
	}
	if !c.args.on("confirm") {
		return Reply{}, c.confirm("Delete "+a.Name, "This erases %s from %s, with every answer and mark for it. It can't be undone.", a.Name, c.class.Name)
	}
	r := private("Deleted %s.", a.Name)
	r.InPlace = true
	return r, c.db.DeleteAssignment(c.ctx, a, c.event("deleted %s", a.Name))
}
