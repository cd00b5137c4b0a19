package store

import (
	"cmp"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/jmoiron/sqlx/reflectx"

	"github.com/coinbot/coinbot/bot/internal/id"
)

// A field with the tag db:"name" is stored in the column of that name, also from within an untagged struct.
// Strings and numbers are stored as they are, a bool as 0 or 1, a time in Unix milliseconds, a list of users
// with spaces between them, and anything else as JSON. NULL is read as the zero value. A tag has two options:
//
//   - null stores an empty string or map as NULL, as the zero time always is;
//   - derived marks a field that a query works out, and that has no column.
var mapper = reflectx.NewMapperFunc("db", func(string) string { return "" })

func hasOption(field *reflectx.FieldInfo, option string) bool {
	_, has := field.Options[option]
	return has
}

// columnsOf lists the columns of a T for a query, each written to a format such as "c.%s".
func columnsOf[T any](format string) string {
	var columns []string
	for _, name := range rowOf(new(T), nil).columns() {
		columns = append(columns, fmt.Sprintf(format, name))
	}
	return strings.Join(columns, ", ")
}

// A row holds values by the names of their columns.
type row map[string]any

// rowOf returns the columns of a record, and others that add to or replace them.
func rowOf[T any](record *T, others row) row {
	fields := mapper.TypeMap(reflect.TypeFor[T]()).Names
	r := make(row, len(fields)+len(others))
	for name, field := range fields {
		if !hasOption(field, "derived") {
			r[name] = stored(reflect.ValueOf(record).Elem().FieldByIndex(field.Index), hasOption(field, "null"))
		}
	}
	maps.Copy(r, others)
	return r
}

// stored returns what a field's column holds.
func stored(field reflect.Value, nullable bool) any {
	switch value := field.Addr().Interface().(type) {
	case *time.Time:
		return optional(*value)
	case *[]id.User:
		words := make([]string, len(*value))
		for i, user := range *value {
			words[i] = string(user) // it came from a mention, and so has no space in it
		}
		return strings.Join(words, " ")
	}
	switch {
	case field.Kind() == reflect.Bool:
		return zeroOrOne(field.Bool())
	case nullable && field.Len() == 0:
		return (*string)(nil)
	case field.Kind() == reflect.String, field.CanInt(), field.CanUint(), field.CanFloat():
		return field.Interface()
	}
	return asJSON(field.Interface())
}

func (r row) columns(except ...string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r)), func(name string) bool {
		return slices.Contains(except, name)
	})
}

// insert begins a statement that adds the row to a table. It is for [row.bind].
func (r row) insert(table string) string {
	names := r.columns()
	return `INSERT INTO ` + table + ` (` + strings.Join(names, ", ") + `) VALUES (:` + strings.Join(names, ", :") + `)`
}

// set is the clause that updates all but some of the row's columns. It is for [row.bind].
func (r row) set(except ...string) string {
	names := r.columns(except...)
	for i, name := range names {
		names[i] = name + ` = :` + name
	}
	return ` SET ` + strings.Join(names, ", ")
}

// bind returns a statement and its arguments, given one in which :name stands for the row's column of that name.
func (r row) bind(t *tx, named string) (statement string, args []any) {
	statement, args, err := sqlx.BindNamed(sqlx.DOLLAR, named, map[string]any(r))
	t.Err = cmp.Or(t.Err, err)
	return statement, args
}

// exec binds and runs a statement, and returns the number of rows that it changed.
func (r row) exec(t *tx, named string) (changed int64) {
	statement, args := r.bind(t, named)
	return t.Exec(statement, args...)
}

// A rowSet is rows with the same columns, packed into one argument so that round trips do not grow with
// their number.
type rowSet struct {
	first row // or nil if there are none
	text  string
	err   error
}

func rowsOf[T any](items []T, toRow func(int, T) row) (set rowSet) {
	var names []string
	lists := make([][]any, len(items))
	for i, item := range items {
		r := toRow(i, item)
		if i == 0 {
			set.first, names = r, r.columns()
		}
		lists[i] = make([]any, len(names))
		for j, name := range names {
			lists[i][j] = r[name]
		}
	}
	set.text, set.err = encode(lists)
	return set
}

func (s rowSet) Value() (driver.Value, error) { return s.text, s.err }

// query selects the columns by their names. The set must not be empty, and must be the argument $1.
func (s rowSet) query(t *tx) string {
	var cells []string
	for i, name := range s.first.columns() {
		cells = append(cells, fmt.Sprintf(`CAST(value->>%d AS %s) AS %s`, i, sqlType(s.first[name]), name))
	}
	return `SELECT ` + strings.Join(cells, ", ") + t.EachRow
}

func sqlType(value any) string {
	_, isTime := value.(*int64)
	switch v := reflect.ValueOf(value); {
	case isTime, v.CanInt(), v.CanUint():
		return "BIGINT"
	case v.CanFloat():
		return "DOUBLE PRECISION"
	}
	return "TEXT"
}

// insert begins a statement that adds the rows to a table, on the same terms as query.
func (s rowSet) insert(t *tx, table string) string {
	return `INSERT INTO ` + table + ` (` + strings.Join(s.first.columns(), ", ") + `) ` + s.query(t)
}

// add inserts the rows, if there are any, and returns how many it changed. onConflict may be empty.
func (s rowSet) add(t *tx, table, onConflict string) (changed int64) {
	if s.first == nil {
		return 0
	}
	return t.Exec(s.insert(t, table)+" "+onConflict, s)
}

// update sets the other columns of the table's rows that the set names by their whole primary key. With any
// less of the key, SQLite would read the whole set again for each row of the table.
func (s rowSet) update(t *tx, table string, key ...string) {
	if s.first == nil {
		return
	}
	var sets, matches []string
	for _, name := range s.first.columns(key...) {
		sets = append(sets, name+` = changed.`+name)
	}
	for _, name := range key {
		matches = append(matches, table+`.`+name+` = changed.`+name)
	}
	t.Exec(`UPDATE `+table+` SET `+strings.Join(sets, ", ")+` FROM (`+s.query(t)+`) AS changed
		WHERE `+strings.Join(matches, " AND "), s)
}

func asItIs(_ int, r row) row { return r }

// listOf packs one text of each item into the argument $1, for a query of value->>0 with tx.EachRow.
func listOf[T any, Text ~string](items []T, text func(T) Text) document {
	lists := make([][1]Text, len(items))
	for i, item := range items {
		lists[i][0] = text(item)
	}
	return asJSON(lists)
}

func itself[T any](item T) T { return item }

// cellsOf says where each column of a query goes in a record: to the field with its name. The whole record
// takes a column named state, or the only column if it has no tagged field.
func cellsOf[T any](record *T, columns []string) ([]any, error) {
	whole := reflect.ValueOf(record).Elem()
	var fields map[string]*reflectx.FieldInfo
	if reflectx.Deref(whole.Type()).Kind() == reflect.Struct {
		fields = mapper.TypeMap(whole.Type()).Names
	}
	cells := make([]any, len(columns))
	for i, name := range columns {
		isPlain := len(fields) == 0 && len(columns) == 1
		switch field := fields[name]; {
		case field != nil:
			cells[i] = cell{whole.FieldByIndex(field.Index)}
		case isPlain, name == "state":
			cells[i] = cell{whole}
		default:
			return nil, fmt.Errorf("%s has no field with the tag db:%q", whole.Type(), name)
		}
	}
	return cells, nil
}

// A cell reads what [stored] wrote, into a field that is zero.
type cell struct{ field reflect.Value }

func (c cell) Scan(src any) error {
	if src == nil {
		return nil
	}
	var text sql.NullString
	var number sql.NullInt64
	var err error
	switch field := c.field; {
	case field.Kind() == reflect.String:
		err = text.Scan(src)
		field.SetString(text.String)
	case field.Kind() == reflect.Bool:
		var flag sql.NullBool
		err = flag.Scan(src)
		field.SetBool(flag.Bool)
	case field.CanInt(), field.CanUint():
		err = number.Scan(src)
		field.Set(reflect.ValueOf(number.Int64).Convert(field.Type()))
	case field.CanFloat():
		var fraction sql.NullFloat64
		err = fraction.Scan(src)
		field.SetFloat(fraction.Float64)
	case field.Type() == reflect.TypeFor[time.Time]():
		err = number.Scan(src)
		field.Set(reflect.ValueOf(time.UnixMilli(number.Int64)))
	case field.Type() == reflect.TypeFor[[]id.User]():
		err = text.Scan(src)
		for user := range strings.FieldsSeq(text.String) {
			field.Set(reflect.Append(field, reflect.ValueOf(id.User(user))))
		}
	default:
		if err = text.Scan(src); err == nil {
			err = json.Unmarshal([]byte(text.String), field.Addr().Interface())
		}
	}
	return err
}

// A document is a value that is stored as JSON text.
type document struct{ value any }

func asJSON(value any) document { return document{value} }

func (d document) Value() (driver.Value, error) { return encode(d.value) }

// MarshalText makes it a string within a [rowSet], which each database then stores as it is.
func (d document) MarshalText() ([]byte, error) {
	text, err := encode(d.value)
	return []byte(text), err
}

// encode leaves <, > and & as they are. Code is full of them, and each would take six bytes.
func encode[T any](v T) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return strings.TrimSuffix(text.String(), "\n"), err
}

func zeroOrOne(on bool) int {
	if on {
		return 1
	}
	return 0
}

// optional stores a time in milliseconds, and the zero time as NULL.
func optional(t time.Time) *int64 {
	if t.IsZero() {
		return nil
	}
	return new(t.UnixMilli())
}

// deadline is like optional, but rounds up so that a record never looks due before it is.
func deadline(t time.Time) *int64 {
	if t.IsZero() {
		return nil
	}
	return optional(t.Add(time.Millisecond - 1))
}
