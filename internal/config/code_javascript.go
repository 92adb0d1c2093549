package config

func writePRetry(s *snippet) {
	s.add(
		`import pRetry from 'p-retry';`, ``,
		`export const withRetry = (operation) => pRetry(operation, {`,
		`  retries: `+s.plainOr("retries", "Infinity")+`,`,
		`  minTimeout: `+s.plain("minTimeout")+`,`,
		`  factor: `+s.plain("factor")+`,`,
	)
	s.addIf(s.finite("maxTimeout"), `  maxTimeout: `+s.plain("maxTimeout")+`,`)
	s.addIf(s.finite("maxRetryTime"), `  maxRetryTime: `+s.plain("maxRetryTime")+`,`)
	s.add(`  randomize: `+s.word("randomize")+`,`, `});`)
}
