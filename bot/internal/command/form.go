package command

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

const (
	// maxField is the most characters that a field holds on every platform.
	maxField = 3000
	// maxFormCommand is the limit on a [chat.Form]'s Command.
	maxFormCommand = 90
)

// openForm replies with the command's form, filled in with what was typed. Options that the form does not
// show are kept in the form's command.
func (t *Table) openForm(ctx context.Context, c Call, cmd Command, typed grammar.Typed) (r say.Reply, err error) {
	if cmd.Opening.admit != nil {
		r, err = cmd.Opening.run(ctx, c, cmd.Light)
	} else {
		_, err = cmd.admit(ctx, c)
		c.Heavy.staff = cmd.staff
	}
	if err != nil {
		return r, err
	}
	fields, err := t.fields(ctx, c, typed)
	if err != nil {
		return r, err
	}
	if len(fields) == 0 || cmd.Hidden && cmd.Form.Fields == nil {
		return r, c.Misuse("That command has nothing to fill in.")
	}
	r.Form = cmp.Or(r.Form, &chat.Form{Title: cmd.FormTitle()})
	kept, fitted := c.Args, r.Form.Fields
	r.Form.Fields = nil
	for _, f := range mostNeeded(fields, c.Request.MaxFields) {
		if i := slices.IndexFunc(fitted, func(o chat.Field) bool { return o.Name == f.Name }); i >= 0 {
			f.Hint, f.Lines = fitted[i].Hint, fitted[i].Lines
		}
		r.Form.Fields = append(r.Form.Fields, f.Field)
		if !f.tooLong {
			kept = kept.Except(f.Name)
		}
	}
	r.Form.Command = cmd.Button("", kept).Command
	if len(r.Form.Command) > maxFormCommand {
		var draft grammar.Verb
		draft, err = c.saveDraft(ctx, cmd.Named(kept), nil)
		r.Form.Command = string(draft)
	}
	switch { // the body is shown only if the form cannot be
	case r.Body != nil:
	case cmd.Hidden: // which Discord does not let anyone type
		r.Say("The form didn't open. Press its button again.")
	default:
		r.Say("You can type it instead: %v", say.Typed("%s", cmd.Shortest(retypable(c.Args, fields))))
	}
	return r, err
}

// A need ranks a field for a form that cannot show them all. Lower values are more needed.
type need int

const (
	atFault   need = iota // the refusal that led to the form was about it
	unsettled             // its value is invalid, or is required and missing
	filled
	blank
)

// A field is a candidate for a place in a form.
type field struct {
	chat.Field
	need    need
	tooLong bool // its value does not fit in it
}

// fields returns all that the form of the call's command could ask for.
func (t *Table) fields(ctx context.Context, c Call, typed grammar.Typed) (fields []field, err error) {
	for _, p := range c.Spec.FieldsToMend(c.Args, typed, c.Request.Focus) {
		f := newField(p, typed[p.Name], p.Name == c.Request.Focus)
		if p.Suggests && typed[p.Name] == "" {
			f.Choices, err = t.list(ctx, c, p, "")
			switch {
			case err != nil:
				return nil, err
			case len(f.Choices) == 0 && f.need == blank:
				continue
			case len(f.Choices) > say.MaxButtons, p.Noun == grammar.Student:
				// A student may be any member of the server, so a menu cannot list them all.
				f.Choices = nil
			}
		}
		fields = append(fields, f)
	}
	return fields, nil
}

func newField(p grammar.Param, typed string, blamed bool) field {
	f := field{Field: p.Field(typed), need: blank}
	switch {
	case blamed:
		f.need = atFault
	case p.Rejects(typed), p.Required && typed == "":
		f.need = unsettled
	case typed != "":
		f.need = filled
	}
	if utf8.RuneCountInString(f.Value) > maxField {
		f.tooLong, f.Value, f.Required = true, "", f.need != filled
		f.Hint = "What you sent is too long to show here. Leave this empty to keep it."
		if f.Required {
			f.Hint = "What you sent is too long to show here. Correct it and paste it again."
		}
	}
	return f
}

// mostNeeded drops the least needed fields until at most limit are left, in
// their order. A limit of 0 is none.
func mostNeeded(fields []field, limit int) []field {
	fields = slices.Clone(fields)
	for limit > 0 && len(fields) > limit {
		least := 0
		for i, f := range fields {
			if f.need >= fields[least].need {
				least = i
			}
		}
		fields = slices.Delete(fields, least, least+1)
	}
	return fields
}

// retypable returns the arguments that a reply can suggest typing again: those that are neither at fault
// nor too long.
func retypable(args grammar.Args, fields []field) grammar.Args {
	for _, f := range fields {
		if f.need == atFault || f.tooLong {
			args = args.Except(f.Name)
		}
	}
	return args
}

// offerForm adds a button to a refusal that opens the command's form, so the sender need not type it all
// again.
func offerForm(ctx context.Context, c Call, r *say.Refusal, typed grammar.Typed) {
	if r.WantsFile {
		r.Option = grammar.FileName
	}
	label := "Fill in"
	atFault := func(p grammar.Param) bool { return p.Name == r.Option }
	if c.Request.Submitted {
		label = "Back to the form"
		if r.Option != "" {
			r.Problem = &chat.Problem{Field: r.Option, Text: strings.ReplaceAll(r.Text(), "\n", " ")}
		}
	} else if r.Option == "" || c.Spec.Hidden || !slices.ContainsFunc(c.Spec.Fields(c.Args), atFault) {
		return
	}
	verb := c.Spec.Name
	// A blank form needs no draft, as long as it is sure to show the option at fault.
	if blamed, _ := c.Spec.Option(r.Option); len(typed) > 0 || r.Option != "" && !blamed.Required {
		draft, err := c.saveDraft(ctx, typed, nil)
		if err != nil {
			return // the refusal stands without it
		}
		verb = draft + faultMark + grammar.Verb(r.Option)
	}
	r.OfferFirst(say.Primary(verb.FormButton(label)))
}
