package intake

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
)

const (
	openFlags = os.O_RDONLY
	// errLocked is how an open fails while a writer shares the file with nobody.
	errLocked = windows.ERROR_SHARING_VIOLATION
)

// fileIdentity returns no inode, and the later of the times of creation and
// last writing: a copy keeps only the second.
func fileIdentity(info fs.FileInfo) (inode uint64, changed time.Time) {
	data := info.Sys().(*syscall.Win32FileAttributeData)
	return 0, time.Unix(0, max(data.CreationTime.Nanoseconds(), data.LastWriteTime.Nanoseconds()))
}

// isLocal is false because Windows may delay a file's timestamps until it is
// closed, so they deserve no more trust than a share's.
func isLocal(*os.File) bool { return false }

// writerCheck finds out whether files are open for writing.
type writerCheck struct{}

// of opens the file again without sharing it with writers, which fails if there is one.
func (*writerCheck) of(file *os.File, _ bool) writing {
	name, err := windows.UTF16PtrFromString(file.Name())
	if err != nil {
		return writersUnknown
	}
	handle, err := windows.CreateFile(name, windows.GENERIC_READ, windows.FILE_SHARE_READ|windows.FILE_SHARE_DELETE,
		nil, windows.OPEN_EXISTING, windows.FILE_FLAG_OPEN_REPARSE_POINT, 0)
	switch {
	case errors.Is(err, errLocked):
		return writersActive
	case err != nil:
		return writersUnknown
	}
	_ = windows.CloseHandle(handle) // nothing was written
	return writersNone
}
