package slack

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/slack-go/slack"

	"github.com/coinbot/coinbot/adapters/internal/wire"
	"github.com/coinbot/coinbot/bot/chat"
)

// fileHosts serve the files that people upload. On Enterprise Grid the first
// redirects to the second.
var fileHosts = []string{"files.slack.com", "files-origin.slack.com", "files.slack-gov.com"}

// Why a file cannot be had, wherever the bot is.
const (
	errFileHidden chat.WithheldError = "Slack hides that file, since it is past what this workspace's plan keeps. " +
		"Ask its author to share it again."
	errFileDeleted   chat.WithheldError = "That file has been deleted. Ask its author to share it again."
	errFileElsewhere chat.WithheldError = "That file is kept outside Slack, where I can't open it. " +
		"Download it and share the copy."
	errFileNotAllowed chat.WithheldError = "Slack won't let me open that file. " +
		"Ask whoever runs me to reinstall the app from its manifest, which has the scope files:read."
)

// A sharedFile is a file that someone has uploaded. One from another organisation may be a stub, with only its id.
type sharedFile struct {
	ID       string `json:"id"`
	Mode     string `json:"mode"`
	Name     string `json:"name"`
	Size     int64  `json:"size"`
	Address  string `json:"url_private"`
	Download string `json:"url_private_download"`
}

func sharedFileOf(f slack.File) sharedFile {
	return sharedFile{f.ID, f.Mode, f.Name, int64(f.Size), f.URLPrivate, f.URLPrivateDownload}
}

// upload offers f to the bot. If Slack keeps it back and gives no reason, opening it fails with likelyCause.
func (w *workspace) upload(f sharedFile, likelyCause chat.WithheldError) *chat.Upload {
	open := func(ctx context.Context) (io.ReadCloser, error) {
		body, err := w.download(ctx, f)
		switch reason := refusal(err); {
		case reason == "file_deleted":
			return nil, errFileDeleted
		case reason == "missing_scope":
			return nil, errFileNotAllowed
		case errors.Is(err, wire.ErrWithheld), reason == "file_not_found", reason == "not_visible",
			reason == "access_denied":
			return nil, likelyCause
		}
		return body, err
	}
	return &chat.Upload{Name: cmp.Or(f.Name, "file"), Size: f.Size, Open: open}
}

func (w *workspace) download(ctx context.Context, f sharedFile) (io.ReadCloser, error) {
	if isStub := f.Mode == "" && f.Address == "" && f.Download == ""; isStub {
		details, _, _, err := w.api(ctx).GetFileInfoContext(wire.Repeatable(ctx), f.ID, 0, 0)
		if err != nil {
			return nil, wire.Redact(err)
		}
		f = sharedFileOf(*details)
	}
	address := cmp.Or(f.Download, f.Address)
	switch {
	case f.Mode == "hidden_by_limit":
		return nil, errFileHidden
	case f.Mode == "tombstone":
		return nil, errFileDeleted
	case f.Mode == "external":
		return nil, errFileElsewhere
	case address == "":
		return nil, wire.ErrWithheld
	}
	token, err := w.token(ctx)
	if err != nil {
		return nil, err
	}
	files := wire.Downloader{Client: w.calls, API: w.apiURL, Hosts: fileHosts, Authorization: "Bearer " + token}
	return files.Open(ctx, address)
}
