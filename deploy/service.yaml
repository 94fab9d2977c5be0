# An example, never applied to a cluster. Fill in the image, the projects and the buckets, and make the Secret:
#   kubectl create secret generic rutefly --from-literal=token="$(openssl rand -hex 24)"
apiVersion: v1
kind: ConfigMap
metadata:
  name: rutefly
data:
  rutefly.yaml: |
    stopRegister: gs://marduk/tiamat/Airports_latest.zip
    fetch:
      feed: scheduled
      ahead: 120d
      keep: 30d
    publish:
      bucket: marduk-exchange
      topic: MardukInboundQueue
      topicProject: marduk-project
    serve:
      cron: 0 58 3 * * ?
---
# The workspace holds the last published delivery, which each new one is checked against.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: rutefly
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: { storage: 5Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: rutefly
spec:
  replicas: 1
  strategy: { type: Recreate }
  selector:
    matchLabels: { app: rutefly }
  template:
    metadata:
      labels: { app: rutefly }
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/path: /actuator/prometheus
        prometheus.io/port: "8080"
    spec:
      enableServiceLinks: false
      securityContext: { runAsNonRoot: true, fsGroup: 1000 }
      containers:
        - name: rutefly
          image: rutefly:0.1.0
          args: [serve, --config, /etc/rutefly/rutefly.yaml]
          env:
            - name: RUTEFLY_SERVE_TOKEN
              valueFrom:
                secretKeyRef: { name: rutefly, key: token }
          ports:
            - containerPort: 8080
          livenessProbe:
            httpGet: { path: /actuator/health/liveness, port: 8080 }
          readinessProbe:
            httpGet: { path: /actuator/health/readiness, port: 8080 }
          resources:
            requests: { cpu: 100m, memory: 768Mi }
            limits: { memory: 1Gi }
          securityContext: { readOnlyRootFilesystem: true, allowPrivilegeEscalation: false }
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: settings, mountPath: /etc/rutefly }
      volumes:
        - name: data
          persistentVolumeClaim: { claimName: rutefly }
        - name: settings
          configMap: { name: rutefly }
---
apiVersion: v1
kind: Service
metadata:
  name: rutefly
spec:
  selector: { app: rutefly }
  ports:
    - { port: 80, targetPort: 8080 }
