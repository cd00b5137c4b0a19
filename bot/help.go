package bot

import (
	"slices"
	"strings"
)

func (c *call) help() (Reply, error) {
	var r Reply
	topic := strings.ToLower(strings.Join(strings.Fields(clip(c.args["verb"], 40)), " "))
	if topic == "" {
		r.overview(c.bot.commands)
		return r, nil
	}
	if summary, isGroup := groups[topic]; isGroup {
		r.say("%v", bold("%s", summary))
		for _, cmd := range c.bot.commands {
			if cmd.group() == topic && !cmd.hidden {
				r.say("%v – %s", typed("%s", cmd.name), cmd.summary)
			}
		}
		r.say("For one of them: %v", typed("help %s VERB", topic))
		return r, nil
	}
	i := slices.IndexFunc(c.bot.commands, func(cmd command) bool { return cmd.name == topic && !cmd.hidden })
	if i < 0 {
		return r, unknownCommand(c.bot.commands, topic)
	}
	r.manual(c.bot.commands[i])
	return r, nil
}

func (m *Message) overview(table []command) {
	m.say("%v", bold("Coins in a line"))
	m.say("Two players take turns taking a coin from either end of a row. The higher total wins.")
	m.gap()
	group := ""
	for _, cmd := range table {
		switch {
		case cmd.hidden:
		case cmd.group() == "":
			m.say("%v – %s", code(cmd.name), cmd.summary)
		case cmd.group() != group:
			group = cmd.group()
			m.say("%v – %s", code(group+" …"), groups[group])
		}
	}
	m.gap()
	m.say("Start with %v. For more on any of these: %v", typed("solve %s", exampleRow), typed("help VERB"))
	m.offer(button("Solve an example", "solve %s private:yes", exampleRow), button("Play the bot", "play"), button("Practice", "practice"))
}

func (m *Message) manual(cmd command) {
	m.say("%v", typed("%s", cmd.usage()))
	m.say("%s.", cmd.summary)
	if cmd.details != "" {
		m.add(" %s", cmd.details)
	}
	for _, o := range cmd.visibleOptions() {
		m.say("%v %s", code(o.Name+":"), o.Summary)
		if o.Kind == NumberOption {
			m.add(" (%s)", o.values())
		}
	}
	if cmd.access != anyone {
		m.say("Who may: %s.", cmd.access)
	}
	for _, example := range cmd.examples {
		m.say("Example: %v", typed("%s", example))
	}
}
