package standin

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The types of option that the stand-in knows.
const (
	subcommandOption = 1
	groupOption      = 2
	stringOption     = 3
	integerOption    = 4
	booleanOption    = 5
	userOption       = 6
	attachmentOption = 11
)

// registered is a command or one of its options, in the form in which Discord
// gives it back: without nulls or defaults.
type registered struct {
	Type        int          `json:"type"`
	Name        string       `json:"name"`
	Description string       `json:"description"`
	Required    bool         `json:"required,omitempty"`
	Suggests    bool         `json:"autocomplete,omitempty"`
	Choices     []choice     `json:"choices,omitempty"`
	Min         *int64       `json:"min_value,omitempty"`
	Max         *int64       `json:"max_value,omitempty"`
	Options     []registered `json:"options,omitempty"`
	Contexts    []int        `json:"contexts,omitempty"`
	Installs    []int        `json:"integration_types,omitempty"`
}

type choice struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

func (s *Discord) listCommands(c call) answer {
	if guild := c.PathValue("guild"); c.PathValue("app") != s.AppID || guild != "" && guild != s.GuildID {
		return discordError(http.StatusForbidden, 50001, "Missing Access")
	}
	return answer{body: append([]registered{}, s.commands[c.PathValue("guild")]...)}
}

// register creates or updates one command, by its name.
func (s *Discord) register(c call) answer {
	if refused := s.listCommands(c); refused.status != 0 {
		return refused
	}
	var broken checklist
	var command registered
	scope := c.PathValue("guild")
	broken.add(json.Unmarshal(c.body, &command))
	broken.add(s.validate(discordSchemas+"ApplicationCommandCreateRequest", c.body))
	var size int
	if command.Type == messageCommand {
		broken.require(within(command.Name, 1, 32) && command.Description == "" && command.Options == nil,
			"a message command has only a name, of up to 32 characters")
	} else {
		size = command.check(&broken, 0)
	}
	allowed, _ := s.Application["integration_types_config"].(object)
	broken.require(!slices.Contains(command.Installs, 1) || allowed["1"] != nil, "User Install is off")
	broken.require(!slices.Contains(command.Contexts, 2) || slices.Contains(command.Installs, 1),
		"only a command of people's own accounts works in their conversations")
	broken.require(size <= 8000, fmt.Sprintf("a command is limited to 8,000 characters, not %d", size))
	broken.require(scope == "" || command.Contexts == nil, "only a global command has contexts")
	if err := broken.err(); err != nil {
		return s.invalid("command", err)
	}
	others := slices.DeleteFunc(s.commands[scope], func(r registered) bool { return r.Name == command.Name })
	s.commands[scope] = slices.Insert(others, 0, command) // the latest is the one that people type
	return answer{body: command}
}

// Offers checks a hint against the global command. A hint is a command with its
// slash, or options alone. It may leave options out or put them in brackets, and
// a value may be choices with | between them, or a placeholder.
func (s *Discord) Offers(hint string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	root := s.offered(Channel{}, isTyped)[0]
	if text, ok := strings.CutPrefix(hint, "/"); ok {
		return registered{Options: []registered{root}}.offers(strings.Fields(text))
	}
	for _, verb := range root.Options {
		for _, r := range append([]registered{verb}, verb.Options...) {
			if r.Type == subcommandOption && r.takes(strings.Fields(hint)) == nil {
				return nil
			}
		}
	}
	return errors.New("no command takes that")
}

func (r registered) offers(words []string) error {
	if len(r.Options) == 0 || r.Options[0].Type > groupOption {
		return r.takes(words)
	}
	if len(words) == 0 || r.index(words[0]) < 0 {
		return fmt.Errorf("%q has no such verb", r.Name)
	}
	return r.Options[r.index(words[0])].offers(words[1:])
}

var (
	hintedOption = regexp.MustCompile(`^\[?([a-z]+):(.*?)\]?$`)
	placeholding = regexp.MustCompile(`^([A-Z…]*|@\w+)$`)
)

func (r registered) takes(words []string) error {
	inText := len(r.Options) > 0 && r.Options[0].Required // where a word without a name would go
	for _, word := range words {
		named := hintedOption.FindStringSubmatch(word)
		if named == nil && !inText {
			return fmt.Errorf("the client would drop %q", word)
		} else if named == nil {
			continue
		}
		i := r.index(named[1])
		if i < 0 {
			return fmt.Errorf("%s has no option %s", r.Name, named[1])
		}
		o := r.Options[i]
		inText = o.Type == stringOption && o.Choices == nil
		for value := range strings.SplitSeq(named[2], "|") {
			_, notNumber := strconv.Atoi(value)
			isChoice := slices.Contains(o.Choices, choice{value, value})
			isBoolean := o.Type == booleanOption && (value == "True" || value == "False")
			isNumber := o.Type == integerOption && notNumber == nil
			if !inText && !placeholding.MatchString(value) && !isChoice && !isBoolean && !isNumber {
				return fmt.Errorf("%s does not offer %q", o.Name, value)
			}
		}
	}
	return nil
}

var commandName = regexp.MustCompile(`^[a-z0-9_'-]{1,32}$`)

// check returns how many characters count towards the command's limit.
func (r registered) check(broken *checklist, depth int) (size int) {
	rule := func(holds bool, text string) { broken.require(holds, r.Name+": "+text) }
	rule(commandName.MatchString(r.Name), "a name is 1 to 32 lower-case letters, digits, -, _ or '")
	rule(within(r.Description, 1, 100), "a description has 1 to 100 characters")
	rule(len(r.Options) <= 25 && len(r.Choices) <= 25, "options and choices are limited to 25")
	rule(!r.Suggests || r.Choices == nil && (r.Type == stringOption || r.Type == integerOption),
		"only text or a number without choices can autocomplete")
	size = length(r.Name) + length(r.Description)
	for _, c := range r.Choices {
		rule(within(c.Name, 1, 100) && within(c.Value, 1, 100), "a choice has 1 to 100 characters")
		size += length(c.Name) + length(c.Value)
	}
	for i, o := range r.Options {
		fitsGroup := r.Type == groupOption && o.Type == subcommandOption
		fitsSubcommand := r.Type == subcommandOption && o.Type > groupOption
		rule(depth == 0 || fitsGroup || fitsSubcommand, "groups hold subcommands, and subcommands hold plain options")
		rule(i == 0 || !o.Required || r.Options[i-1].Required, "required options come first")
		rule(r.index(o.Name) == i, "a name cannot repeat")
		size += o.check(broken, depth+1)
	}
	return size
}

func (r registered) index(name string) int {
	return slices.IndexFunc(r.Options, func(o registered) bool { return o.Name == name })
}

const messageCommand = 3

func isTyped(r registered) bool { return r.Type != messageCommand }

// offered returns the wanted commands that people see in a channel, the latest first.
func (s *Discord) offered(in Channel, wanted func(registered) bool) []registered {
	all, context := slices.Clone(s.commands[""]), s.contextOf(in)
	if context == 0 {
		all = slices.Concat(s.commands[s.GuildID], all)
	}
	return slices.DeleteFunc(all, func(r registered) bool {
		wrongContext := r.Contexts != nil && !slices.Contains(r.Contexts, context)
		wrongInstall := s.UserInstalled && !slices.Contains(r.Installs, 1)
		return !wanted(r) || wrongContext || wrongInstall
	})
}

func (s *Discord) useMenu(d *Delivery, item string, target Message) (object, error) {
	if len(s.offered(d.in, func(r registered) bool { return r.Type == messageCommand && r.Name == item })) == 0 {
		return nil, errors.New("no such command is registered here")
	}
	id := s.newID('M')
	return s.interaction(d, commandInteraction, object{
		"id": s.AppID, "type": messageCommand, "name": item, "target_id": id,
		"resolved": object{"messages": object{id: s.describe(d, target)}},
	}), nil
}

// describe returns a message as Discord sends it when its menu is used.
func (s *Discord) describe(d *Delivery, m Message) object {
	// The component is of a kind that discordgo cannot decode.
	message := object{"content": m.Text, "components": []object{{"type": 17, "components": []object{}}}}
	if len(m.Files) > 0 {
		address := s.origin + "/attachments/" + d.id + "/file?hm=SECRET"
		message["attachments"] = []object{{"id": d.id, "filename": d.file.Name, "url": address}}
	}
	if m.Forwarded != nil {
		message["message_snapshots"] = []object{{"message": s.describe(d, *m.Forwarded)}}
	}
	maps.Copy(message, m.Extra)
	return message
}

func (s *Discord) command(d *Delivery, text string) (object, error) {
	return s.invoke(d, commandInteraction, text, "")
}

// invoke does the client's work: it fits text to the registered command. focus
// names the option that is still being typed, if any.
func (s *Discord) invoke(d *Delivery, kind int, text, focus string) (object, error) {
	offered := s.offered(d.in, isTyped)
	if len(offered) == 0 {
		return nil, errors.New("no command is registered here")
	}
	resolved := object{}
	options, err := s.options(d, offered[0], text, focus, resolved)
	return s.interaction(d, kind, object{
		"id":       s.AppID,
		"type":     1,
		"name":     offered[0].Name,
		"options":  options,
		"resolved": resolved,
	}), err
}

func (s *Discord) options(d *Delivery, r registered, text, focus string, resolved object) ([]object, error) {
	if len(r.Options) > 0 && r.Options[0].Type <= groupOption {
		verb, rest, _ := strings.Cut(text, " ")
		i := r.index(verb)
		if i < 0 {
			return nil, fmt.Errorf("%s has no %q", r.Name, verb)
		}
		inner, err := s.options(d, r.Options[i], rest, focus, resolved)
		return []object{{"type": r.Options[i].Type, "name": verb, "options": inner}}, err
	}

	typed := r.split(text)
	if typed[""] != "" {
		return nil, fmt.Errorf("the client would drop %q", typed[""])
	}
	options := []object{}
	if focus != "" {
		i := r.index(focus)
		if i < 0 || !r.Options[i].Suggests {
			return nil, fmt.Errorf("%s does not autocomplete", focus)
		}
		options = append(options, object{
			"type":    r.Options[i].Type,
			"name":    focus,
			"value":   typed[focus],
			"focused": true,
		})
	}
	for _, o := range r.Options {
		if o.Type == attachmentOption && d.file != nil {
			typed[o.Name] = d.id
		}
		if o.Name == focus || typed[o.Name] == "" && (!o.Required || focus != "") {
			continue
		}
		value, ok := s.value(d, o, typed[o.Name], resolved)
		if !ok {
			return nil, fmt.Errorf("%s does not take %.80q", o.Name, typed[o.Name])
		}
		options = append(options, object{"type": o.Type, "name": o.Name, "value": value})
	}
	return options, nil
}

// split returns what text gives each option, and under "" what it gives none.
func (r registered) split(text string) map[string]string {
	typed, name := map[string]string{}, ""
	if len(r.Options) > 0 && r.Options[0].Required {
		name = r.Options[0].Name
	}
	for word := range strings.SplitSeq(text, " ") {
		if key, value, ok := strings.Cut(word, ":"); ok && r.index(key) >= 0 {
			name, word = key, value
		}
		typed[name] = strings.TrimSpace(typed[name] + " " + word)
	}
	return typed
}

func (s *Discord) value(d *Delivery, o registered, text string, resolved object) (_ any, ok bool) {
	switch o.Type {
	case stringOption:
		allowed := o.Choices == nil || slices.ContainsFunc(o.Choices, func(c choice) bool { return c.Value == text })
		return text, within(text, 1, 6000) && allowed
	case integerOption:
		n, err := strconv.ParseInt(text, 10, 54)
		return n, err == nil && *cmp.Or(o.Min, &n) <= n && n <= *cmp.Or(o.Max, &n)
	case booleanOption:
		return text == "yes", text == "yes" || text == "no"
	case userOption:
		u, ok := s.users[strings.Trim(text, "<@>")]
		resolved["users"], resolved["members"] = object{u.ID: discordUser(u)}, object{u.ID: discordMember(u)}
		return u.ID, ok
	case attachmentOption:
		if d.file != nil {
			address := s.origin + "/attachments/" + d.id + "/file?hm=SECRET"
			resolved["attachments"] = object{
				d.id: object{"id": d.id, "filename": d.file.Name, "size": len(d.file.Data), "url": address},
			}
			return d.id, true
		}
	}
	return nil, false
}
