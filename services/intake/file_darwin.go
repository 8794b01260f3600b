package intake

import (
	"io/fs"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// openFlags keeps a pipe that took a file's name from blocking the open.
	openFlags = os.O_RDONLY | syscall.O_NONBLOCK
	// errLocked is how an open fails while a share's other client writes.
	errLocked = syscall.EBUSY
)

// fileIdentity returns the inode and the time of its last change, which no
// program can set back.
func fileIdentity(info fs.FileInfo) (inode uint64, changed time.Time) {
	stat := info.Sys().(*syscall.Stat_t)
	return stat.Ino, time.Unix(stat.Ctimespec.Unix())
}

func isLocal(dir *os.File) bool {
	var stat unix.Statfs_t
	return unix.Fstatfs(int(dir.Fd()), &stat) == nil && stat.Flags&unix.MNT_LOCAL != 0
}

// writerCheck has no way to learn of a file's writers on macOS.
type writerCheck struct{}

func (*writerCheck) of(*os.File, bool) writing { return writersUnknown }
