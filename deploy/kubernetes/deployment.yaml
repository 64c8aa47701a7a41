apiVersion: apps/v1
kind: Deployment
metadata:
  name: forebeat
spec:
  strategy:
    rollingUpdate:
      maxUnavailable: 0
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      # The drain delay and the time limit of a request, with some to spare.
      terminationGracePeriodSeconds: 150
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: forebeat
      containers:
        - name: forebeatd
          image: forebeat
          ports:
            - name: http
              containerPort: 8080
            - name: grpc
              containerPort: 50051
          env:
            - name: FOREBEATD_TOKEN_FILE
              value: /etc/forebeat/tokens
            - name: FOREBEATD_DRAIN_DELAY
              value: 10s
            # The server would otherwise count the cores of the whole node.
            - name: FOREBEATD_WORKERS
              valueFrom:
                resourceFieldRef:
                  resource: limits.cpu
            - name: FOREBEATD_BATCH_THREADS
              valueFrom:
                resourceFieldRef:
                  resource: limits.cpu
            # These keep the worst case within the memory limit below.
            - name: FOREBEATD_BATCH_WORKERS
              value: "1"
            - name: FOREBEATD_MAX_REQUEST_BYTES
              value: 64MiB
            - name: FOREBEATD_MAX_RESPONSE_BYTES
              value: 128MiB
            - name: FOREBEATD_MAX_BUFFERED_BYTES
              value: 256MiB
            - name: FOREBEATD_MAX_RUN_MEMORY
              value: 512MiB
          resources:
            requests:
              cpu: 500m
              memory: 512Mi
            limits:
              cpu: "2"
              memory: 4Gi
          readinessProbe:
            httpGet:
              path: /readyz
              port: http
            periodSeconds: 2
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: tokens
              mountPath: /etc/forebeat
              readOnly: true
      volumes:
        - name: tokens
          secret:
            secretName: forebeat-tokens
            defaultMode: 0440
