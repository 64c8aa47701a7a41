# Needs an image, and a secret of tokens:
#   kubectl create secret generic forebeat-tokens --from-file=tokens
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
labels:
  - pairs:
      app.kubernetes.io/name: forebeat
    includeSelectors: true
images:
  - name: forebeat
    newTag: 0.1.0
resources:
  - deployment.yaml
  - service.yaml
  - scaling.yaml
