apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: shard
spec:
  template:
    spec:
      # The game's stop, Hearsay's, and then the last upload.
      terminationGracePeriodSeconds: 210
      # These come before Hearsay, so it starts once `restore` has succeeded, and stops first.
      initContainers:
        - name: restore
          args: [start]
          <<: &litestream
            image: litestream/litestream:0.5.10
            command: [bash, /etc/litestream/replica.sh]
            envFrom:
              - secretRef: {name: hearsay-replica}
            env:
              - name: REPLICA_SHARD
                valueFrom:
                  fieldRef: {fieldPath: "metadata.labels['apps.kubernetes.io/pod-index']"}
            resources:
              requests: {cpu: 100m, memory: 256Mi}
            securityContext:
              runAsUser: 7433
              runAsGroup: 7433
              allowPrivilegeEscalation: false
              capabilities: {drop: [ALL]}
              readOnlyRootFilesystem: true
            volumeMounts:
              - {name: data, mountPath: /data}
              - {name: litestream, mountPath: /etc/litestream, readOnly: true}
              - {name: litestream-scratch, mountPath: /var/lib/litestream}
              - {name: litestream-socket, mountPath: /run/litestream}
        - name: litestream
          args: [replicate]
          restartPolicy: Always
          <<: *litestream
      containers:
        - name: game
          volumeMounts:
            - {name: litestream-socket, mountPath: /run/litestream}
      volumes:
        - {name: litestream, configMap: {name: litestream}}
        - {name: litestream-scratch, emptyDir: {}}
        - {name: litestream-socket, emptyDir: {}}
