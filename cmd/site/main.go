// Command site builds the static site and, if asked, serves it on loopback.
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"strconv"
	"time"

	"backoffplanner/internal/site"
)

func main() {
	out := flag.String("out", "dist", "directory to write the site to")
	serve := flag.Bool("serve", false, "serve the site on loopback")
	port := flag.Int("port", 8080, "port to serve on; another is picked if it is taken")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*out, *serve, *port); err != nil {
		log.Fatal(err)
	}
}

func run(out string, serve bool, port int) error {
	files, err := site.Build(".")
	if err != nil {
		return err
	}
	if !serve {
		size := files.GzippedSize()
		if size > site.Budget {
			return fmt.Errorf("the site is %d bytes gzipped, over the budget of %d", size, site.Budget)
		}
		fmt.Printf("%s/: %d files, %.2f MB gzipped (budget %.2f MB)\n", out, len(files), float64(size)/1e6, site.Budget/1e6)
		return files.Save(out)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(port))
	if err != nil {
		if listener, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
			return err
		}
	}
	server := http.Server{Handler: files.Handler(), ReadHeaderTimeout: 10 * time.Second}
	fmt.Printf("Backoff Planner is at http://%s/\n", listener.Addr())
	return server.Serve(listener)
}
