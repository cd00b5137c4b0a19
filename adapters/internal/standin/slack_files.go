package standin

import (
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// processing is how long after its upload a picture spoils any message that shows it.
const processing = 50 * time.Millisecond

// An upload is a file on its way through Slack's three steps.
type upload struct {
	File
	length    int
	completed time.Time
	shared    *Message
}

func (s *Slack) startUpload(c call) answer {
	length, _ := strconv.Atoi(c.PostFormValue("length"))
	if length <= 0 || c.PostFormValue("filename") == "" {
		s.complain("an upload needs a name and a length")
		return slackError("invalid_arguments")
	}
	id := s.newID('F')
	s.files[id] = &upload{File: File{Name: c.PostFormValue("filename")}, length: length}
	return slackOK(object{"file_id": id, "upload_url": s.origin + "/upload/" + id + "?SECRET"})
}

func (s *Slack) receiveUpload(c call) answer {
	f := s.files[c.PathValue("file")]
	part, _, err := c.FormFile("file")
	if f != nil && err == nil {
		defer part.Close()
		f.Data, err = io.ReadAll(part)
	}
	if f == nil || err != nil || len(f.Data) != f.length {
		s.complain("an upload must bring the bytes that it announced: %v", err)
		return answer{status: http.StatusBadRequest}
	}
	return answer{body: []byte("OK - " + strconv.Itoa(f.length))}
}

func (s *Slack) completeUpload(c call) answer {
	var listed []struct{ ID string }
	var f *upload
	if json.Unmarshal([]byte(c.PostFormValue("files")), &listed) == nil && len(listed) == 1 {
		f = s.files[listed[0].ID]
	}
	channel := c.PostFormValue("channel_id")
	if _, user := s.users[channel]; user || f == nil || f.Data == nil || !f.completed.IsZero() {
		s.complain("an upload is completed once, after its bytes, and shared by a channel's id")
		return slackError("invalid_arguments")
	}
	f.completed = time.Now()
	switch in, known := s.channels[channel]; {
	case channel == "":
	case !known || in.Kind == Closed:
		return slackError("channel_not_found")
	case in.Kind == Public:
		return slackError("not_in_channel")
	default:
		f.shared = s.create(Message{Files: []File{f.File}}, in, "", false)
	}
	return slackOK(object{"files": []object{{"id": listed[0].ID, "title": f.Name}}})
}

func (s *Slack) deleteFile(c call) answer {
	f := s.files[c.PostFormValue("file")]
	if f == nil {
		return slackError("file_not_found")
	}
	delete(s.files, c.PostFormValue("file"))
	s.messages = slices.DeleteFunc(s.messages, func(m *Message) bool { return m == f.shared })
	return slackOK(object{})
}

// A Withholding is one of the ways in which Slack keeps a file from an app.
type Withholding int

// The ways, all of which have been reported.
const (
	ByRedirect Withholding = iota // to the sign-in page
	BySignInPage
	ByStatus
)

// describeFile returns the details of a delivery's file, whose id is the delivery's.
func (s *Slack) describeFile(d *Delivery) object {
	return object{
		"id": d.id, "mode": "hosted", "name": d.file.Name, "size": len(d.file.Data),
		"url_private_download": s.origin + "/files-pri/" + d.id + "/download",
	}
}

// mayRead reports whether a workspace's token opens the file that came with d. One that was sent through
// a form is the app's, and any other is open only in the conversations that the app is in.
func (s *Slack) mayRead(workspace string, d *Delivery) bool {
	if d == nil || d.file == nil || workspace != s.teamOf(d) || !s.need("files:read") {
		return false
	}
	return s.modalOf(d) != nil || d.in.Kind != Public && d.in.Kind != Closed
}

func (s *Slack) fileInfo(c call) answer {
	d := s.deliveries[c.PostFormValue("file")]
	if !s.mayRead(c.workspace, d) {
		return slackError("file_not_found")
	}
	return slackOK(object{"file": s.describeFile(d)})
}

func (s *Slack) download(c call) answer {
	redirect := func(to string) answer {
		return answer{status: http.StatusFound, header: http.Header{"Location": {to}}}
	}
	d := s.deliveries[c.PathValue("id")]
	workspace, _ := s.workspaceOf(strings.TrimPrefix(c.Header.Get("Authorization"), "Bearer "))
	if !s.mayRead(workspace, d) {
		page := []byte("<!DOCTYPE html><title>Sign in</title>2024 2025")
		return map[Withholding]answer{
			ByRedirect:   redirect(s.signIn),
			BySignInPage: {header: http.Header{"Content-Type": {"text/html; charset=utf-8"}}, body: page},
			ByStatus:     {status: http.StatusForbidden},
		}[s.Withholds]
	}
	if rest, ok := strings.CutPrefix(c.URL.Path, "/files-pri/"); ok && s.OrgWide {
		return redirect(s.origin + "/files-origin/" + rest)
	}
	return answer{body: d.file.Data}
}
