package confine

import (
	"slices"
	"strings"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/sys/unix"
)

// refused lists the system calls that a child may never make. Those on files
// cover what Landlock leaves out, and stand in for it where there is none.
var refused = []string{
	// The network, Unix sockets included, and the ways around this filter.
	"socket socketpair socketcall connect bind io_uring_setup bpf",
	// Changes to files.
	"creat openat2 open_by_handle_at truncate truncate64 mkdir mkdirat mknod mknodat rmdir unlink unlinkat",
	"rename renameat renameat2 link linkat symlink symlinkat utime utimes utimensat utimensat_time64 futimesat",
	"chmod fchmod fchmodat fchmodat2 chown chown32 fchown fchown32 lchown lchown32 fchownat",
	"setxattr lsetxattr fsetxattr setxattrat removexattr lremovexattr fremovexattr removexattrat",
	// Other processes, and leaving the group that is killed on the deadline.
	"ptrace process_vm_readv process_vm_writev pidfd_getfd kill rt_sigqueueinfo setsid setpgid",
	// Memory that the limit doesn't count, and stores that outlive the child.
	"memfd_create shmget shmat msgget msgsnd msgrcv semget ipc mq_open add_key request_key keyctl",
	// Parts of the kernel that no parser needs.
	"mount umount2 chroot pivot_root unshare setns perf_event_open userfaultfd",
}

// restrictCalls installs the seccomp filter on every thread.
func restrictCalls() (inForce bool, err error) {
	machine, _ := arch.GetInfo("")
	if machine == nil || !seccomp.Supported() {
		return false, nil
	}
	unknown := func(name string) bool {
		_, known := machine.SyscallNames[name]
		return !known
	}
	when := func(name string, argument uint32, operation seccomp.Operation, value uint64) seccomp.NameWithConditions {
		return seccomp.NameWithConditions{Name: name, Conditions: seccomp.ArgumentConditions{{Argument: argument, Operation: operation, Value: value}}}
	}
	const writing = unix.O_WRONLY | unix.O_RDWR | unix.O_CREAT | unix.O_TRUNC
	conditional := []seccomp.NameWithConditions{
		when("open", 1, seccomp.BitsSet, writing),
		when("openat", 2, seccomp.BitsSet, writing),
		when("prctl", 0, seccomp.Equal, unix.PR_SET_PDEATHSIG),
	}
	return true, seccomp.LoadFilter(seccomp.Filter{
		NoNewPrivs: true,
		Flag:       seccomp.FilterFlagTSync,
		Policy: seccomp.Policy{
			DefaultAction: seccomp.ActionAllow,
			Syscalls: []seccomp.SyscallGroup{{
				Action:             seccomp.ActionErrno,
				Names:              slices.DeleteFunc(strings.Fields(strings.Join(refused, " ")), unknown),
				NamesWithCondtions: slices.DeleteFunc(conditional, func(c seccomp.NameWithConditions) bool { return unknown(c.Name) }),
			}},
		},
	})
}
