package site

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

const program = "./cmd/wasm"

// inlined are the packages whose speed shows. Compiling the rest without
// inlining takes about 160 kB off the download.
var inlined = []string{
	"runtime", "internal/runtime/...", "internal/abi", "internal/bytealg", "internal/strconv", "internal/sync", "sync/...", "syscall/js",
	"math", "math/bits", "math/rand/v2", "backoffplanner/internal/dist", "backoffplanner/internal/backoff", "backoffplanner/internal/fleet",
}

// goTool runs the go command for the browser build.
func goTool(root string, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Dir, command.Env, command.Stderr = root, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return string(bytes.TrimSpace(output)), nil
}

func compile(root string) ([]byte, error) {
	output := filepath.Join(".build", "app.wasm")
	args := []string{"build", "-trimpath", "-buildvcs=false", "-tags=nethttpomithttp2", "-ldflags=-s -w", "-o", output, "-gcflags=all=-l"}
	for _, pattern := range inlined {
		args = append(args, "-gcflags="+pattern+"=")
	}
	if _, err := goTool(root, append(args, program)...); err != nil {
		return nil, err
	}
	module, err := os.ReadFile(filepath.Join(root, output))
	if err != nil {
		return nil, err
	}
	return joinData(module), nil
}

// joinData rewrites the linker's 100,000 data segments as one. The zeros between
// them compress better than their addresses do, by about 170 kB.
func joinData(module []byte) []byte {
	const headerSize, dataSection, i32Const, end = 8, 11, 0x41, 0x0b
	in, out := bytes.NewBuffer(module[headerSize:]), bytes.Clone(module[:headerSize])
	for in.Len() > 0 {
		id := in.Next(1)[0]
		section := in.Next(readSize(in))
		if id == dataSection {
			memory := initialMemory(bytes.NewBuffer(section))
			section = append(binary.AppendUvarint([]byte{1, 0, i32Const, 0, end}, uint64(len(memory))), memory...)
		}
		out = append(binary.AppendUvarint(append(out, id), uint64(len(section))), section...)
	}
	return out
}

// initialMemory lays out segments of the form: memory 0, i32.const address, end, size, bytes.
func initialMemory(segments *bytes.Buffer) []byte {
	var memory []byte
	for range readSize(segments) {
		segments.Next(2)
		address := readSize(segments)
		segments.Next(1)
		content := segments.Next(readSize(segments))
		memory = append(memory, make([]byte, max(0, address+len(content)-len(memory)))...)
		copy(memory[address:], content)
	}
	return memory
}

func readSize(in *bytes.Buffer) int {
	size, _ := binary.ReadUvarint(in) // the linker's output is well formed
	return int(size)
}
