package process

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// BenchmarkJudge solves Project Euler 477's row of 10^8 coins from a file of
// 1 GB. Its baseline is "wc -w" on the same file, in the C locale.
func BenchmarkJudge(b *testing.B) {
	const coins, total = 100_000_000, "25044905874565165"
	path := filepath.Join(b.TempDir(), "row.txt")
	file, err := os.Create(path)
	must(b, err)
	w := bufio.NewWriter(file)
	fmt.Fprintln(w, coins)
	for i, coin := 0, int64(0); i < coins; i, coin = i+1, (coin*coin+45)%1_000_000_007 {
		_, err := w.Write(append(strconv.AppendInt(w.AvailableBuffer(), coin, 10), ' '))
		if err != nil {
			b.Fatal(err)
		}
	}
	must(b, errors.Join(w.Flush(), file.Sync(), file.Close()))

	timed := func(cmd *exec.Cmd, want string) time.Duration {
		began := time.Now()
		out, err := cmd.Output()
		if err != nil || !strings.HasPrefix(string(out), want) {
			b.Fatalf("%s printed %q with error %v, want %q", cmd.Args, out, err, want)
		}
		return time.Since(began)
	}
	var judging, counting time.Duration
	var peakKB int64
	for b.Loop() {
		judge := coinbot(b, nil, "solve", "--judge", "--print", "total", "--file", path)
		judging += timed(judge, total+"\n")
		// An upper bound, since Linux starts a child's count at its parent's.
		peakKB = max(peakKB, int64(judge.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)) //nolint:unconvert // it is an int32 on some machines

		wc := exec.CommandContext(b.Context(), "wc", "-w", path)
		wc.Env = []string{"LC_ALL=C"}
		counting += timed(wc, fmt.Sprint(coins+1, " "))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(judging.Seconds()/float64(b.N), "judge-s")
	b.ReportMetric(counting.Seconds()/float64(b.N), "wc-s")
	b.ReportMetric(judging.Seconds()/counting.Seconds(), "judge/wc")
	b.ReportMetric(megabytes(peakKB), "peak-MB")
}

// BenchmarkStart starts "coinbot serve" on a new SQLite file, times it until
// both platforms' sockets are ready, and weighs it after an idle second. Its
// baseline is the time that "coinbot --version" takes.
func BenchmarkStart(b *testing.B) {
	must(b, build())
	var starting, bare time.Duration
	var residentKB int64
	for b.Loop() {
		s := newSite(b, bySocket)
		began := time.Now()
		bot := s.serve()
		starting += time.Since(began)

		time.Sleep(time.Second)
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", bot.cmd.Process.Pid))
		must(b, err)
		_, resident, _ := strings.Cut(string(status), "VmRSS:")
		var kB int64
		_, err = fmt.Sscan(resident, &kB)
		must(b, err)
		residentKB = max(residentKB, kB)
		bot.kill()

		began = time.Now()
		s.run("--version").mustExit(0)
		bare += time.Since(began)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(starting.Seconds()*1000/float64(b.N), "ready-ms")
	b.ReportMetric(bare.Seconds()*1000/float64(b.N), "version-ms")
	b.ReportMetric(megabytes(residentKB), "idle-MB")
}

func megabytes(kB int64) float64 { return float64(kB) * 1024 / 1e6 }
