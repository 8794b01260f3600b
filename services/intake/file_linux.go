package intake

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// openFlags keeps a pipe that took a file's name from blocking the open.
	openFlags = os.O_RDONLY | syscall.O_NONBLOCK
	// errLocked is how an open fails while Samba holds a lease for a client.
	errLocked = syscall.EWOULDBLOCK
)

// fileIdentity returns the inode and the time of its last change, which no
// program can set back.
func fileIdentity(info fs.FileInfo) (inode uint64, changed time.Time) {
	stat := info.Sys().(*syscall.Stat_t)
	return stat.Ino, time.Unix(stat.Ctim.Unix())
}

// isLocal knows the usual disk and memory file systems. Any other is treated
// as a share, which only makes intake more careful.
func isLocal(dir *os.File) bool {
	const zfsMagic = 0x2fc12fc1
	var stat unix.Statfs_t
	if unix.Fstatfs(int(dir.Fd()), &stat) != nil {
		return false
	}
	switch uint32(stat.Type) {
	case unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC,
		unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC, zfsMagic:
		return true
	}
	return false
}

// writerCheck finds out, during one sweep, whether files are open for writing.
type writerCheck struct {
	once    sync.Once
	written map[fileID]bool
}

type fileID struct{ device, inode uint64 }

// of asks for a read lease, which the kernel refuses while any process has the
// file open for writing. That takes a local file, and owning it or CAP_LEASE.
// Failing that, the processes that this user may inspect are searched.
func (w *writerCheck) of(file *os.File, local bool) writing {
	if local {
		_, err := unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_RDLCK)
		if err == nil {
			_, _ = unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_UNLCK) // closing the file ends it too
			return writersNone
		}
		if errors.Is(err, unix.EAGAIN) {
			return writersActive
		}
	}
	w.once.Do(func() { w.written = openForWriting() })
	if info, err := file.Stat(); err == nil && w.written[idOf(info)] {
		return writersActive
	}
	return writersUnknown
}

func openForWriting() map[fileID]bool {
	written := map[fileID]bool{}
	links, _ := filepath.Glob("/proc/[0-9]*/fd/*") // the pattern is well-formed
	for _, link := range links {
		// The link's own mode shows how the descriptor was opened.
		if info, err := os.Lstat(link); err != nil || info.Mode()&0o200 == 0 {
			continue
		}
		if target, err := os.Readlink(link); err != nil || !strings.HasPrefix(target, "/") {
			continue
		}
		if info, err := os.Stat(link); err == nil {
			written[idOf(info)] = true
		}
	}
	return written
}

func idOf(info fs.FileInfo) fileID {
	stat := info.Sys().(*syscall.Stat_t)
	return fileID{stat.Dev, stat.Ino}
}
