package config

import (
	"slices"
	"strings"

	"backoffplanner/internal/units"
)

func writeTenacity(s *snippet) {
	wait := strings.TrimPrefix(s.library.Name, "tenacity ")
	imports := []string{"retry", wait}
	var stops, arguments []string
	for _, param := range s.library.Params {
		value := s.plain(param.Name)
		if param.Spec.Kind == units.KindDuration {
			value = s.seconds(param.Name)
		}
		switch {
		case !s.finite(param.Name), param.Name == "min" && value == "0":
		case strings.HasPrefix(param.Name, "stop_"):
			imports, stops = append(imports, param.Name), append(stops, param.Name+"("+value+")")
		default:
			arguments = append(arguments, param.Name+"="+value)
		}
	}
	slices.Sort(imports)
	s.add(`from tenacity import `+strings.Join(imports, ", "), ``, ``)
	s.addIf(s.finite("jitter") && s.finite("multiplier"), `# Older versions of tenacity call this multiplier "initial".`)
	s.add(`@retry(`)
	s.addIf(stops != nil, `    stop=`+strings.Join(stops, " | ")+`,`)
	s.add(`    wait=`+wait+`(`+strings.Join(arguments, ", ")+`),`, `    reraise=True,`, `)`,
		`def with_retry(operation):`, `    return operation()`)
}

func writeURLLib3(s *snippet) {
	timeout := ""
	if s.call.Timeout > 0 {
		timeout = ", timeout=urllib3.Timeout(total=" + inSeconds(s.call.Timeout) + ")"
	}
	s.add(
		`import urllib3`, ``, `retries = urllib3.Retry(`,
		`    total=`+s.plainOr("total", "None")+`,`,
		`    backoff_factor=`+s.seconds("backoff_factor")+`,`,
		`    backoff_jitter=`+s.seconds("backoff_jitter")+`,`,
		`    backoff_max=`+s.seconds("backoff_max")+`,`,
	)
	s.addIf(s.number("retry_after_max") != 6*units.Hour, `    retry_after_max=`+s.seconds("retry_after_max")+`,`)
	s.add(`    status_forcelist=[429, 502, 503, 504],`, `)`, `http = urllib3.PoolManager(retries=retries`+timeout+`)`)
}
