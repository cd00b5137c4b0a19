package store

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/store/database"
	"github.com/coinbot/coinbot/bot/internal/store/storetest"
	"github.com/coinbot/coinbot/engine"
)

// isUnstored reports whether a field is marked as one that is worked out, by a query or by the program.
func isUnstored(field reflect.StructField) bool {
	tag := field.Tag.Get("db")
	return tag == "-" || strings.HasSuffix(tag, ",derived")
}

// A filler gives each field a value of its own, so that one which is lost or swapped shows.
type filler struct {
	*testing.T
	last int
}

func filled[T any](f *filler) (record T) {
	f.fill(reflect.ValueOf(&record).Elem())
	return record
}

func (f *filler) fill(v reflect.Value) {
	f.last++
	if !v.CanSet() {
		f.Fatalf("an unexported %s cannot be stored", v.Type())
	}
	switch target := v.Addr().Interface().(type) {
	case *time.Time:
		*target = now.Add(time.Duration(f.last) * time.Second)
	case *engine.Row:
		must(f, target.UnmarshalText(fmt.Append(nil, f.last, 2, 3, 4)))
	case *engine.Line:
		*target = engine.Line{engine.Right}
	default:
		f.fillByKind(v)
	}
}

func (f *filler) fillByKind(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.String:
		v.SetString(fmt.Sprint("é<", f.last))
	case kind == reflect.Bool:
		v.SetBool(true)
	case v.CanInt(), v.CanUint(), v.CanFloat():
		v.Set(reflect.ValueOf(1 + f.last%100).Convert(v.Type()))
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(v.Elem())
	case kind == reflect.Slice, kind == reflect.Array:
		if kind == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		}
		for i := range v.Len() {
			f.fill(v.Index(i))
		}
	case kind == reflect.Map:
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		f.fill(key)
		f.fill(value)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, value)
	case kind == reflect.Struct:
		for field, value := range v.Fields() {
			if !isUnstored(field) {
				f.fill(value)
			}
		}
	default:
		f.Fatalf("a %s cannot be stored", v.Type())
	}
}

// cameBack returns a check of a read's results against what was saved.
func cameBack[T any](f *filler, saved T) func(T, error) {
	unstored := cmp.FilterPath(func(path cmp.Path) bool {
		field, isField := path.Last().(cmp.StructField)
		return isField && isUnstored(path.Index(-2).Type().Field(field.Index()))
	}, cmp.Ignore())
	return func(got T, err error) {
		f.Helper()
		must(f, err)
		if diff := cmp.Diff(saved, got, unstored, cmp.Transformer("String", engine.Row.String)); diff != "" {
			f.Errorf("%T lost a field; see \"Adding a stored field\" in CONTRIBUTING.md (-saved +read):\n%s",
				saved, diff)
		}
	}
}

// Each check sets by hand only the fields that refer to another record, or that decide how it is stored.
func TestEveryFieldComesBack(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location string) {
		f, s := &filler{T: t}, open(t, location)
		k := checkClass(f, s)
		checkRoster(f, s, k)
		checkHomework(f, s, k)
		checkQuiz(f, s)
		checkGames(f, s)
		checkPersonalRecords(f, s)
		checkServer(f, s)
	})
}

func checkClass(f *filler, s *Store) class.Class {
	ctx, k, event := f.Context(), filled[class.Class](f), filled[class.Event](f)
	must(f, done(s.CreateClass(ctx, k)))
	cameBack(f, []class.Class{k})(s.Classes(ctx, k.Room.Server))

	changed := filled[class.Class](f)
	changed.ID, changed.Room.Server, changed.Former = k.ID, k.Room.Server, ""
	must(f, s.UpdateClass(ctx, k.ID, event, func(c *class.Class) error {
		*c = changed
		return nil
	}))
	cameBack(f, []class.Class{changed})(s.Classes(ctx, k.Room.Server))
	cameBack(f, []class.Event{event})(s.Events(ctx, k.ID))
	return changed
}

func checkRoster(f *filler, s *Store, k class.Class) {
	ctx, event := f.Context(), class.Event{At: now}
	student := filled[class.Student](f)
	for _, listing := range []class.Listing{student.Listing, filled[class.Listing](f)} { // added, and then replaced
		listing.Key = student.Key
		old, err := s.Roster(ctx, k.ID)
		must(f, err)
		must(f, s.ReplaceRoster(ctx, old, []class.Listing{listing}, nil, event))
		students, err := s.Students(ctx, k.ID)
		must(f, err)
		cameBack(f, listing)(students[0].Listing, nil)
	}
	must(f, s.UpdateLinks(ctx, k.ID, student.Key, student.User, func(l *class.Links) error {
		l.Student = student
		return nil
	}))
	cameBack(f, student)(s.Student(ctx, k.ID, student.User))

	extra := filled[class.Period](f)
	must(f, done(s.Accommodate(ctx, k.ID, student, extra, event)))
	found, err := s.Accommodations(ctx, k.ID)
	cameBack(f, extra)(found.Of(student), err)
	must(f, done(s.Accommodate(ctx, k.ID, student, class.Period{}, event)))
}

func checkHomework(f *filler, s *Store, k class.Class) {
	ctx, a := f.Context(), filled[class.Assignment](f)
	a.Class = k.ID
	must(f, s.CreateAssignment(ctx, k.Room.Server, new(a), class.Event{At: now}))
	cameBack(f, &a)(s.Assignment(ctx, a.ID))

	dealt, changed := filled[class.Submission](f), filled[class.Paper](f)
	cameBack(f, dealt.Paper)(s.CreatePaper(ctx, k.Room.Server, &a, dealt))
	must(f, done(s.UpdatePaper(ctx, a.ID, dealt.User, func(_ *class.Assignment, p *class.Paper) error {
		*p = changed
		return nil
	})))
	cameBack(f, changed)(s.Paper(ctx, a.ID, dealt.User))
	var visited class.Paper
	err := s.EachPaper(ctx, a.ID, func(_ id.User, p class.Paper) { visited = p })
	cameBack(f, changed)(visited, err)

	shown := filled[Shown](f)
	shown.Class, shown.Assignment = k.ID, a.ID
	must(f, s.Show(ctx, dealt.User, shown))
	cameBack(f, shown)(s.LastShown(ctx, k.Room.Server, dealt.User))
}

func checkQuiz(f *filler, s *Store) {
	ctx, l, answer := f.Context(), filled[*quiz.Live](f), filled[quiz.Answer](f)
	l.Index = 1
	must(f, s.CreateQuiz(ctx, l, nil))
	cameBack(f, l)(s.Quiz(ctx, l.Room, l.ID))

	casual := &quiz.Live{ID: "casual", Room: room, Questions: l.Questions}
	must(f, s.CreateQuiz(ctx, casual, nil))
	must(f, done(s.SaveAnswer(ctx, room, casual.ID, now, func(*quiz.Live) (quiz.Answer, error) { return answer, nil })))
	cameBack(f, []quiz.Answer{answer})(s.AnswersOf(ctx, casual.ID, answer.User))
	cameBack(f, []quiz.Answer{answer})(s.Answers(ctx, casual.ID))
}

func checkGames(f *filler, s *Store) {
	ctx, g := f.Context(), filled[game.Game](f)
	g.Status, g.Host = game.Offered, engine.Second
	must(f, s.SaveGame(ctx, room, 0, g, now))
	cameBack(f, Snapshot{1, []game.Game{g}})(s.Refresh(ctx, room, Snapshot{}))

	result, standing := filled[game.Result](f), filled[Standing](f)
	must(f, s.write(ctx, func(t *tx) error {
		credit(t, room.Server, standing, now)
		saveResults(t, "other", wonGame(f, result.User, "", game.Perfect, now), []game.Result{result})
		return nil
	}))
	cameBack(f, standing)(get[Standing](ctx, s, selectStandings, room.Server))
	cameBack(f, result)(get[game.Result](ctx, s, `SELECT `+columnsOf[game.Result]("%s")+` FROM results`))
	result.Name = "" // a sum of results has none
	cameBack(f, []game.Result{result})(s.Results(ctx, "other", result.User))

	puzzle, schedule := filled[game.Puzzle](f), filled[game.Schedule](f)
	cameBack(f, puzzle)(s.OfferPuzzle(ctx, room.Server, puzzle))
	must(f, done(s.UpdateSchedule(ctx, room.Server, now, func(stored *game.Schedule) { *stored = schedule })))
	cameBack(f, schedule)(s.Schedule(ctx, room.Server))
}

func checkPersonalRecords(f *filler, s *Store) {
	ctx, server := f.Context(), room.Server
	set, practice, draft := filled[quiz.Set](f), filled[quiz.Practice](f), filled[Draft](f)
	must(f, s.SaveSet(ctx, server, set))
	fresh := quiz.Set{Name: set.Name, Author: set.Author}
	must(f, s.UpdateSet(ctx, server, fresh, func(*quiz.Set) error { return nil }))
	cameBack(f, set)(s.Set(ctx, server, quiz.SetHeading{Name: set.Name, Author: set.Author}))
	must(f, s.SavePractice(ctx, server, "ana", 0, practice))
	cameBack(f, practice)(s.Practice(ctx, server, "ana"))
	must(f, s.SaveDraft(ctx, server, "ana", "draft", draft, now.Add(time.Hour)))
	cameBack(f, draft)(s.Draft(ctx, server, "ana", "draft", now))
}

// No method saves a whole server: each sets the columns that it knows of.
func checkServer(f *filler, s *Store) {
	server := filled[Server](f)
	server.ID = "a:first"
	must(f, s.write(f.Context(), func(t *tx) error {
		r := rowOf(&server, nil)
		r.exec(t, r.insert("servers"))
		return nil
	}))
	servers, err := s.Servers(f.Context())
	must(f, err)
	cameBack(f, server)(servers[0], nil)
}

func TestAColumnWithNoFieldIsRefused(t *testing.T) {
	_, err := get[quiz.Answer](t.Context(), open(t, database.Memory), `SELECT 1 AS colour`)
	if err == nil || !strings.Contains(err.Error(), `quiz.Answer has no field with the tag db:"colour"`) {
		t.Error(err)
	}
}
