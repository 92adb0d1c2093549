// Package snippets checks the code that package config writes by running it
// against the real libraries. Its tests download those libraries, so they are
// behind the build tag "snippets".
package snippets
