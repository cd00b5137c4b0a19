package command

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/input/ask"
	"github.com/coinbot/coinbot/bot/internal/input/sheet"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// MaxInput is the most bytes in a command, or in a file holding a row.
const MaxInput = 2 << 20

// MaxLightInput is the most bytes in a command that is not heavy work for its size alone.
const MaxLightInput = 8 << 10

// Upload returns the contents of the request's file, which it fetches only in the call's turn. If there
// is no file, the refusal asks the sender to attach what.
func (c Call) Upload(ctx context.Context, what string, limit int64) ([]byte, error) {
	upload := c.Request.File
	if upload == nil {
		r := c.Misuse("Attach %s.", what)
		r.WantsFile = true
		return nil, r
	}
	tooLarge := say.Refuse("%s is over %d MiB, which is the limit. Send a smaller file.",
		say.Quote(say.Clean(upload.Name)), limit>>20)
	if upload.Size > limit {
		return nil, tooLarge
	}
	if err := c.Heavy.Acquire(ctx); err != nil {
		return nil, err
	}
	var data []byte
	err := c.Heavy.aside(ctx, func() (err error) {
		data, err = download(ctx, upload, limit+1)
		return err
	})
	if int64(len(data)) > limit {
		return nil, tooLarge
	}
	return data, err
}

func download(ctx context.Context, upload *chat.Upload, limit int64) ([]byte, error) {
	body, err := upload.Open(ctx)
	if withheld, ok := errors.AsType[chat.WithheldError](err); ok {
		return nil, say.Refuse("%s", withheld)
	}
	if err != nil {
		return nil, fmt.Errorf("opening the upload: %w", err)
	}
	defer body.Close()
	data, err := io.ReadAll(io.LimitReader(body, limit))
	if err != nil {
		return nil, fmt.Errorf("reading the upload: %w", err)
	}
	return data, nil
}

// UploadText is [Call.Upload] for a file that is wanted as text. It decodes any encoding, and turns a
// workbook into CSV.
func (c Call) UploadText(ctx context.Context, what string) (string, error) {
	data, err := c.Upload(ctx, what, MaxInput)
	if err != nil {
		return "", err
	}
	text, err := sheet.Text(ctx, data)
	if ctx.Err() != nil {
		return "", ctx.Err()
	} else if err != nil {
		return "", say.Refuse("%s", err)
	}
	return say.Clean(text), nil
}

// These options carry the sender's answers to questions about a file. The earlier ones stay in a draft.
var (
	earlierAnswers = grammar.Word[ask.Answers]("known", "Earlier answers about the file").Hidden()
	latestAnswer   = grammar.Word[ask.Answers]("pick", "An answer about the file").Hidden()
)

// AnswerOptions are the options of a command that uses [Call.AskAboutFile].
var AnswerOptions = grammar.Options(earlierAnswers, latestAnswer)

// Answers returns what the sender has said about the call's file.
func (c Call) Answers() ask.Answers { return earlierAnswers.Get(c.Args).With(latestAnswer.Get(c.Args)) }

// AskAboutFile puts a reader's question. Each answer repeats the call, with the file and any more arguments.
func (c Call) AskAboutFile(ctx context.Context, q *ask.Question, file []byte, more ...grammar.Arg) (say.Reply, error) {
	r := say.Reply{InPlace: c.Answers() != ""}
	r.Say("%v", say.Bold("%s", q.Text))
	r.List("details.txt", q.Details)
	r.Aside("Nothing has been saved yet.")
	if len(q.Options) == 0 {
		return r, nil
	}
	var choices []Choice
	for _, o := range q.Options[:min(len(q.Options), say.MaxButtons)] {
		args := []grammar.Arg{earlierAnswers.Is(c.Answers()), latestAnswer.Is(q.Answer(o))}
		choices = append(choices, Choice{o.Label, append(args, more...)})
	}
	buttons, err := c.Again(ctx, file, choices...)
	r.Choose("Choose one", buttons...)
	return r, err
}
