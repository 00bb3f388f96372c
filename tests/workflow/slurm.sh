#!/usr/bin/env bash
# Runs `demo` on a real one-node SLURM that listens on loopback only, and checks that its metrics
# equal those of a local run. It installs Debian's SLURM and writes /etc/slurm/slurm.conf, so run
# it as root on a throwaway machine, after `make install`.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
conf=/etc/slurm/slurm.conf # the executor plugin drops SLURM_CONF
marker="# Written by lncloc's slurm.sh"
if [ -e $conf ] && ! grep -qxF "$marker" $conf; then
    echo "$conf belongs to a real cluster; not touching it" >&2
    exit 1
fi

command -v slurmctld >/dev/null || apt-get install -y -qq slurmctld slurmd slurm-client munge
export PATH="$root/.venv/bin:$PATH"
pip install --quiet --constraint "$root/constraints.txt" snakemake-executor-plugin-slurm

work=$(mktemp -d)
mkdir -p "$work"/{state,spool,local,cluster} /run/munge
node=$(hostname -s)
cat >$conf <<CONF
$marker
ClusterName=lncloc
SlurmctldHost=$node(127.0.0.1)
SlurmUser=root
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
MinJobAge=3600
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldLogFile=$work/slurmctld.log
SlurmdLogFile=$work/slurmd.log
NodeName=$node NodeAddr=127.0.0.1 CPUs=8 RealMemory=16000
PartitionName=main Nodes=$node Default=YES State=UP
CONF

trap 'kill $(jobs -p); rm $conf' EXIT
chown munge: /run/munge
setpriv --reuid munge --regid munge --clear-groups munged --foreground 2>"$work/munge.log" &
sleep 1
slurmctld -D 2>/dev/null &
slurmd -D 2>/dev/null &
timeout 60 sh -c 'until sinfo -h -o %T 2>/dev/null | grep -q idle; do sleep 1; done'

(cd "$work/cluster" && lncloc run --profile config/profiles/slurm --slurm-status-command squeue \
    --slurm-no-account --slurm-init-seconds-before-status-checks 5)
(cd "$work/local" && lncloc run)
cmp "$work"/{local,cluster}/results/demo/metrics.tsv
echo "The metrics from $(squeue -h --states=completed | wc -l) SLURM jobs equal those of a local run."
