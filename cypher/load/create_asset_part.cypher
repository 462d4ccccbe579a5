CREATE (:WsdAsset {key: $key, part: $part, bytes: $bytes})
