# An example, never applied to a cluster. It needs two claims that several pods can mount.
apiVersion: batch/v1
kind: Job
metadata:
  name: rutefly-backfill
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  backoffLimitPerIndex: 5
  podFailurePolicy:
    rules:
      # A pod waits for the claim of the one that it replaces to lapse, so 2 is not that.
      # A bad dump or wrong arguments would only fail again.
      - action: FailIndex
        onExitCodes: { operator: In, values: [1, 2] }
  template:
    spec:
      restartPolicy: Never
      securityContext: { runAsNonRoot: true, fsGroup: 1000 }
      containers:
        - name: rutefly
          image: rutefly:0.1.0
          args: [backfill, /archive, --work, /data/history, --shard, $(JOB_COMPLETION_INDEX)/4, --jobs, "2"]
          resources:
            requests: { cpu: 2, memory: 1536Mi }
          volumeMounts:
            - { name: archive, mountPath: /archive, readOnly: true }
            - { name: results, mountPath: /data }
      volumes:
        - name: archive
          persistentVolumeClaim: { claimName: avinor-archive }
        - name: results
          persistentVolumeClaim: { claimName: rutefly-history }
