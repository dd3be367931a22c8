# Each pod is one shard: a game server, its Hearsay, and a volume that outlives both.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: shard
spec:
  serviceName: shards
  replicas: 3
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app.kubernetes.io/name: shard
  template:
    metadata:
      labels:
        app.kubernetes.io/name: shard
    spec:
      # Shared by the two stops: the game's last events, and then Hearsay's last checkpoint.
      terminationGracePeriodSeconds: 150
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 7433
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}

      # With `restartPolicy: Always` this is a sidecar. The game starts once its startup probe has
      # passed, and it gets SIGTERM only when the game has exited.
      initContainers:
        - name: hearsay
          image: hearsay
          restartPolicy: Always
          env:
            - {name: HEARSAY_TOKEN_FILE, value: /run/hearsay/token}
            - {name: HEARSAY_ADMIN_TOKEN_FILE, value: /run/hearsay/admin-token}
            - {name: HEARSAY_RULES, value: /etc/hearsay/rules.yaml}
            - {name: HEARSAY_MAX_MEMORY, value: 768Mi}
            - {name: HEARSAY_LOG_FORMAT, value: json}
          ports:
            - {name: hearsay, containerPort: 7433}
            - {name: hearsay-http, containerPort: 7434}
          # The socket opens once the worlds have been read. There is no readiness probe, because
          # an unready sidecar takes the whole pod, and so the game, out of service.
          startupProbe:
            tcpSocket: {port: 7433}
            periodSeconds: 1
            failureThreshold: 600
          livenessProbe:
            httpGet: {path: /healthz, port: 7434}
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            requests: {cpu: 250m, memory: 1Gi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            readOnlyRootFilesystem: true
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tokens, mountPath: /run/hearsay, readOnly: true}
            - {name: rules, mountPath: /etc/hearsay, readOnly: true}

      containers:
        - name: game
          image: hearsay-sample-game
          env:
            - {name: HEARSAY_CONNECT, value: "127.0.0.1:7433"}
            - {name: HEARSAY_TOKEN_FILE, value: /run/hearsay/token}
          resources:
            requests: {cpu: 50m, memory: 64Mi}
            limits: {memory: 64Mi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            readOnlyRootFilesystem: true
          volumeMounts:
            - {name: game-token, mountPath: /run/hearsay, readOnly: true}

      volumes:
        - name: tokens
          secret: {secretName: hearsay-tokens, defaultMode: 0440}
        - name: game-token
          secret:
            secretName: hearsay-tokens
            defaultMode: 0440
            items: [{key: token, path: token}]
        - name: rules
          configMap: {name: hearsay-rules}

  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
