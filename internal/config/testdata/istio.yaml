apiVersion: networking.istio.io/v1
kind: DestinationRule
metadata:
  name: ratings
spec:
  host: ratings
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata:
  name: ratings
spec:
  hosts: [ratings]
  http:
  - name: canary
    route:
    - destination: {host: ratings, subset: v2}
    timeout: 10s
    retries:
      attempts: 3
      perTryTimeout: 2s
      backoff: 50ms
      retryOn: 5xx
  - route:
    - destination: {host: ratings, subset: v1}
