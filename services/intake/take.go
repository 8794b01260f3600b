package intake

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"docsluice/pkg/delivery"
	"docsluice/pkg/reader/charset"
)

const (
	// oldEnough is the age at which a share's timestamps are believed, though
	// another machine's clock wrote them.
	oldEnough = time.Minute
	// unseenSettles is how many times longer a file must be steady where its
	// writers can't be seen. Taking a CSV in a writer's pause would lose its rest.
	unseenSettles = 10
	// retryPolls is how many polls pass before a failed file is tried again.
	retryPolls = 10
)

var (
	errNotYet    = errors.New("the file is still being written")
	errHeldOpen  = errors.New("a file in the mailbox waits because a program keeps it open for writing; close it there")
	errSpecial   = errors.New("the mailbox holds a link, pipe or device, which is never opened; drop the file itself")
	errAbandoned = errors.New("the mailbox holds a file with a temporary name (such as .tmp or .part) that no longer grows; rename it if it is a document")
)

// writing is what the system knows of a file's writers.
type writing int

const (
	writersUnknown writing = iota
	writersNone
	writersActive
)

// arrival is a file in one state of its contents.
type arrival struct {
	entry
	info  fs.FileInfo
	trace delivery.Trace
}

// traceOf identifies a file so that a retake after a crash is the same
// delivery, while the same document dropped again is a new one.
func traceOf(path string, info fs.FileInfo) delivery.Trace {
	inode, changed := fileIdentity(info)
	return delivery.NewTrace(string(delivery.FromFolder), filepath.ToSlash(path),
		strconv.FormatInt(info.Size(), 10), strconv.FormatInt(info.ModTime().UnixNano(), 10),
		strconv.FormatUint(inode, 10), strconv.FormatInt(changed.UnixNano(), 10))
}

// age is the time since the last change. The modification time alone would
// not do: cp -p, unzip and Explorer give a new file an old one.
func age(info fs.FileInfo) time.Duration {
	_, changed := fileIdentity(info)
	return time.Since(changed)
}

// consider takes one file as far as it can go in this sweep.
func (s *sweep) consider(ctx context.Context, e entry) {
	info, err := s.root.Lstat(e.path)
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			s.tally.fail(unreadable(err))
		}
		return
	}
	a := arrival{entry: e, info: info, trace: traceOf(e.path, info)}
	seen := s.memory.recall(a.trace)
	if !seen.submitted && !time.Now().Before(seen.retry) {
		s.attempt(ctx, a, &seen)
	}
	if seen.failure != nil {
		s.tally.fail(seen.failure)
	}
	if seen.submitted && s.remove(a) {
		s.memory.forget(a.trace)
	} else {
		s.memory.keep(a.trace, seen)
	}
}

// attempt submits the file if it is ready, and notes in seen how that went.
func (s *sweep) attempt(ctx context.Context, a arrival, seen *sighting) {
	seen.failure = nil
	switch err := s.submit(ctx, a, *seen); {
	case err == nil:
		seen.submitted = true
		s.tally.took()
	case errors.Is(err, errNotYet):
		s.tally.wait()
	default:
		seen.failure, seen.retry = err, time.Now().Add(retryPolls*s.settings.Poll)
	}
}

func (s *sweep) submit(ctx context.Context, a arrival, seen sighting) error {
	// Steady is how long the file has surely been as it is; on a share, the
	// timestamps may also say that it is old.
	steady := time.Since(seen.first)
	if a.local {
		steady = max(steady, age(a.info))
	}
	old := !seen.newcomer && age(a.info) >= max(oldEnough, s.settings.Settle)
	// A copy that keeps its old time is given that time last, so it is complete
	// if the system confirms that it has no writer.
	copied := a.local && !seen.newcomer && time.Since(a.info.ModTime()) >= max(oldEnough, s.settings.Settle)
	settled := steady >= s.settings.Settle || old
	if !settled && !copied {
		return errNotYet
	}
	file, err := s.open(a)
	if err != nil {
		return err
	}
	defer file.Close()
	if !settled && s.writers.of(file, a.local) != writersNone {
		return errNotYet
	}
	if err := s.checkFinished(file, a, steady); err != nil {
		return err
	}
	original := &steadyReader{file: file, arrival: a}
	err = s.queue.Submit(ctx, a.queueEntry(), original)
	if original.err != nil {
		return original.err
	}
	if err != nil {
		s.tally.refused()
		return fmt.Errorf("files wait in the mailbox because they cannot be stored: %w", err)
	}
	return nil
}

// open opens the very file that was looked at, even if a link or a pipe has
// taken its name since.
func (s *sweep) open(a arrival) (*os.File, error) {
	file, err := s.root.OpenFile(a.path, openFlags, 0)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, errLocked) && age(a.info) < s.settings.Unfinished:
		return nil, errNotYet
	case err != nil:
		return nil, unreadable(err)
	}
	if !a.info.Mode().IsRegular() || !a.is(file.Stat()) {
		file.Close()
		return nil, errNotYet
	}
	return file, nil
}

// checkFinished returns nil unless more of the file is likely to come.
func (s *sweep) checkFinished(file *os.File, a arrival, steady time.Duration) error {
	patience := s.settings.Unfinished
	switch s.writers.of(file, a.local) {
	case writersActive:
		if steady >= patience {
			return errHeldOpen
		}
		return errNotYet
	case writersNone:
		patience = s.patience
	case writersUnknown:
		if steady < unseenSettles*s.settings.Settle && age(a.info) < oldEnough {
			return errNotYet
		}
	}
	if steady >= patience {
		return nil
	}
	switch whole, err := looksWhole(file, a.info.Size()); {
	case err != nil:
		return unreadable(err)
	case !whole:
		return errNotYet
	}
	return nil
}

// remove deletes a submitted file and reports whether that state of it is
// gone. If it has changed meanwhile, it stays to become a new delivery.
func (s *sweep) remove(a arrival) bool {
	if file, err := s.open(a); err == nil {
		writers := s.writers.of(file, a.local)
		file.Close()
		if writers == writersActive {
			return false
		}
	}
	if !a.is(s.root.Lstat(a.path)) {
		return false
	}
	if err := s.root.Remove(a.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		s.tally.remark(fmt.Errorf("a file was taken but cannot be removed from the mailbox; allow docsluice to delete there: %w", nameless(err)))
		return false
	}
	return true
}

// checkAbandoned speaks up about a temporary file that may be someone's document.
func (s *sweep) checkAbandoned(e entry) {
	if info, err := s.root.Lstat(e.path); err == nil && age(info) >= s.settings.Unfinished {
		s.tally.remark(errAbandoned)
	}
}

func unreadable(err error) error {
	return fmt.Errorf("a file in the mailbox cannot be read, so it waits: %w", nameless(err))
}

// is reports whether the result of a Stat shows the file unchanged.
func (a arrival) is(info fs.FileInfo, err error) bool {
	return err == nil && traceOf(a.path, info) == a.trace
}

func (a arrival) queueEntry() delivery.Entry {
	dir, name := filepath.Split(a.path)
	return delivery.Entry{
		Trace:    a.trace,
		Source:   delivery.FromFolder,
		Name:     charset.Name(name),
		Origin:   charset.Name(strings.TrimSuffix(filepath.ToSlash(dir), "/")),
		Received: time.Now(),
	}
}

// steadyReader reads a file, and fails instead of ending if the file changed
// meanwhile, so that the queue never keeps a torn copy.
type steadyReader struct {
	file    *os.File
	arrival arrival
	err     error
}

func (r *steadyReader) Read(p []byte) (int, error) {
	n, err := r.file.Read(p)
	switch {
	case err == nil:
		return n, nil
	case !errors.Is(err, io.EOF):
		r.err = unreadable(err)
	case !r.arrival.is(r.file.Stat()):
		r.err = errNotYet
	default:
		return n, io.EOF
	}
	return n, r.err
}
