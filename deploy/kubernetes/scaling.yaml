apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: forebeat
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: forebeat
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: AverageValue
          averageValue: "1"
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: forebeat
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: forebeat
