module snippets

go 1.26.0

require (
	github.com/aws/aws-sdk-go-v2 v1.51.2
	github.com/cenkalti/backoff/v4 v4.3.0
	github.com/cenkalti/backoff/v7 v7.1.4
	go.temporal.io/sdk v1.53.0
	k8s.io/apimachinery v0.37.4
)
