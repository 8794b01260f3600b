package share

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"docsluice/pkg/record"
	"docsluice/pkg/verdict"
)

// Own is the folder for the writer's own bookkeeping. It also tells a share
// that is in use from the empty folder that an unmounted one leaves.
const Own = ".docsluice"

// drafts holds files while they are written. Each area has its own, since areas
// may be different mounts and hand down different access rules.
const drafts = ".drafts"

// ErrTaken means that another file already has the name.
var ErrTaken = errors.New("a different file already has this name in the archive")

// Writer writes to an archive.
type Writer struct {
	Share
	group bool
}

// NewWriter returns the writer of the archive in dir. With group, the folder's
// group may read what is otherwise closed to other users.
func NewWriter(dir string, group bool) Writer { return Writer{Share: New(dir), group: group} }

// File is a file to add.
type File struct {
	Path string
	Data []byte
}

// Add files a delivery: first its files, then its record, each synced. A file
// that an earlier session wrote stays, and so does its record, which is then
// returned in place of r.
func (w Writer) Add(r record.Record, files []File) (record.Record, error) {
	data, err := encode(r)
	if err != nil {
		return r, err
	}
	err = w.in(func(root *os.Root) error {
		owner := r.Trace.Short()
		if err := w.makeFolder(root, Own); err != nil {
			return err
		}
		if err := w.dropDrafts(root, r.Path, owner); err != nil {
			return err
		}
		if err := w.create(root, owner, files...); err != nil {
			return err
		}
		err := w.create(root, owner, File{r.Path, data})
		if errors.Is(err, ErrTaken) {
			r, err = w.Record(r.Path)
		}
		return err
	})
	return r, err
}

// Create adds one file, or returns ErrTaken.
func (w Writer) Create(file File) error {
	return w.in(func(root *os.Root) error { return w.create(root, "own", file) })
}

// Amend replaces a record.
func (w Writer) Amend(r record.Record) error {
	data, err := encode(r)
	if err != nil {
		return err
	}
	return w.Replace(r.Path, func(to io.Writer) error {
		_, err := to.Write(data)
		return err
	})
}

// Replace atomically rewrites one of the writer's own files: a record or a
// register. Only one caller at a time may replace a name.
func (w Writer) Replace(name string, write func(io.Writer) error) error {
	return w.in(func(root *os.Root) error {
		owner := path.Base(name)
		if err := w.dropDrafts(root, name, owner); err != nil {
			return err
		}
		draft, err := w.draft(root, name, owner, write)
		defer func() { _ = root.Remove(draft) }() // it is gone if all went well
		if err != nil {
			return err
		}
		if err := root.Rename(draft, name); err != nil {
			return err
		}
		return syncFolder(root, path.Dir(name))
	})
}

// Remove deletes files, in order. One that is gone already is no error.
func (w Writer) Remove(names ...string) error {
	return w.in(func(root *os.Root) error {
		for _, name := range names {
			err := root.Remove(name)
			if err == nil {
				err = syncFolder(root, path.Dir(name))
			}
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		return nil
	})
}

// Prepare creates the share if it is missing, and closes the folders that must
// be closed, however they were left.
func (w Writer) Prepare() error {
	if err := os.MkdirAll(w.dir, 0o755); err != nil {
		return err
	}
	return w.in(func(root *os.Root) error {
		for _, area := range []string{string(verdict.Confidential), Restricted, Own} {
			info, err := root.Stat(area)
			if err != nil || info.Mode().Perm()&^w.mode(area) == 0 {
				continue
			}
			if err := root.Chmod(area, info.Mode()&fs.ModeSetgid|w.mode(area)); err != nil {
				return err
			}
		}
		return nil
	})
}

func (w Writer) in(f func(*os.Root) error) error {
	root, err := os.OpenRoot(w.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return f(root)
}

// mode is that of the folders above name; its own lacks the x bits.
func (w Writer) mode(name string) fs.FileMode {
	switch area := AreaOf(name); {
	case area == string(verdict.Public), area == string(verdict.Internal):
		return 0o755
	case w.group:
		return 0o750
	default:
		return 0o700
	}
}

// AreaOf returns the top folder of a path in the share.
func AreaOf(name string) string {
	area, _, _ := strings.Cut(name, "/")
	return area
}

// create makes files appear whole, and returns once they would survive a power cut.
func (w Writer) create(root *os.Root, owner string, files ...File) error {
	var folders []string
	for _, file := range files {
		if folder := path.Dir(file.Path); !slices.Contains(folders, folder) {
			if err := w.makeFolder(root, folder); err != nil {
				return err
			}
			folders = append(folders, folder)
		}
		draft, err := w.draft(root, file.Path, owner, func(to io.Writer) error {
			_, err := to.Write(file.Data)
			return err
		})
		if err == nil {
			err = publish(root, draft, file)
		}
		_ = root.Remove(draft) // one that stays goes with the next dropDrafts
		if err != nil {
			return err
		}
	}
	for _, folder := range folders {
		if err := syncFolder(root, folder); err != nil {
			return err
		}
	}
	return nil
}

// draft writes and syncs what is to become name, and returns where it is.
func (w Writer) draft(root *os.Root, name, owner string, write func(io.Writer) error) (string, error) {
	folder := path.Join(AreaOf(name), drafts)
	draft := path.Join(folder, owner+"."+rand.Text()[:8])
	create := func() (*os.File, error) {
		return root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, w.mode(name)&^0o111)
	}
	file, err := create()
	if errors.Is(err, fs.ErrNotExist) {
		if err = w.makeFolder(root, folder); err == nil {
			file, err = create()
		}
	}
	if err != nil {
		return draft, err
	}
	if err = write(file); err == nil {
		err = file.Sync()
	}
	return draft, errors.Join(err, file.Close())
}

// publish gives a draft its name, unless a different file has it.
func publish(root *os.Root, draft string, file File) error {
	if root.Link(draft, file.Path) == nil {
		return nil
	}
	existing, err := root.ReadFile(file.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist): // many SMB shares have no hard links
		return root.Rename(draft, file.Path)
	case err == nil && !bytes.Equal(existing, file.Data):
		return ErrTaken
	default:
		return err
	}
}

// dropDrafts removes what a killed writer left of the owner's files.
func (w Writer) dropDrafts(root *os.Root, name, owner string) error {
	folder := path.Join(AreaOf(name), drafts)
	entries, err := fs.ReadDir(root.FS(), folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), owner+".") {
			_ = root.Remove(path.Join(folder, entry.Name())) // its writer may have just done so
		}
	}
	return err
}

// makeFolder is MkdirAll, with each new folder synced into its parent.
func (w Writer) makeFolder(root *os.Root, folder string) error {
	if _, err := root.Stat(folder); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := w.makeFolder(root, path.Dir(folder)); err != nil {
		return err
	}
	if err := root.Mkdir(folder, w.mode(folder)); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return syncFolder(root, path.Dir(folder))
}

func syncFolder(root *os.Root, name string) error {
	if runtime.GOOS == "windows" { // it cannot, and NTFS journals names anyway
		return nil
	}
	folder, err := root.Open(name)
	if err != nil {
		return err
	}
	defer folder.Close()
	// Network file systems refuse this; their servers commit names at once.
	if err := folder.Sync(); err != nil && !errors.Is(err, syscall.EINVAL) && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return nil
}

func encode(r record.Record) ([]byte, error) {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(r)
	return b.Bytes(), err
}
